#!/usr/bin/env bash
source tests/importers/in_blender.sh look_cases.py
