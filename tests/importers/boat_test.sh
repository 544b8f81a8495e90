#!/usr/bin/env bash
source tests/importers/in_blender.sh boat_cases.py
