#!/usr/bin/env bash
source tests/importers/in_blender.sh usd_cases.py
