"""Imports every module of the collections in a folder, and reads its documentation as Ansible does."""

import importlib
import sys
from pathlib import Path

import yaml

folder = Path(sys.argv[1])
sys.path.insert(0, str(folder))
for path in folder.glob("ansible_collections/*/*/plugins/modules/*.py"):
    module = importlib.import_module(".".join(path.relative_to(folder).with_suffix("").parts))
    for part in (module.DOCUMENTATION, module.EXAMPLES, module.RETURN):
        yaml.compose(part, yaml.CSafeLoader)
for path in folder.rglob("*.yml"):
    yaml.compose(path.read_text(encoding="utf-8"), yaml.CSafeLoader)
