#!/usr/bin/env bash
source tests/importers/in_blender.sh layering_cases.py
