#!/usr/bin/env bash
source tests/importers/in_blender.sh shot_cases.py
