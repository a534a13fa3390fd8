#!/bin/sh
# Succeeds if the phi budget stops a row of the file. The benchmark sets IRLENS.
"$IRLENS" sink --json "$1" | grep -q '"rule": "too-many-phis"'
