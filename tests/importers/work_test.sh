#!/usr/bin/env bash
source tests/importers/in_blender.sh work_cases.py
