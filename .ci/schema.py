"""Holds each line of the standard input to a JSON Schema."""

import json
import sys
from pathlib import Path

import jsonschema_rs

validator = jsonschema_rs.validator_for(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))
lines = [json.loads(line) for line in sys.stdin.buffer]
faults = [f"{line['scenario']}: {error.message}" for line in lines for error in validator.iter_errors(line)]
if faults or not lines:
    sys.exit("\n".join(faults[:20]) or "there is no line")
print(f"{len(lines)} scenarios fit the schema")
