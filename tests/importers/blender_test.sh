#!/usr/bin/env bash
source tests/importers/in_blender.sh blender_cases.py
