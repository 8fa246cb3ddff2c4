import shutil
import subprocess
import sys
from pathlib import Path

import engine

INNER = """
from engine.setting import STEP
from engine.solver.space import compiled

@compiled
def stepped(number):
    return number {sign} STEP
"""
OUTER = """
from engine.solver.inner import stepped
from engine.solver.space import entry_point

@entry_point("int64(int64)")
def step(number):
    return stepped(number)

print(step(10), "loaded" if step.stats.cache_hits else "compiled")
"""


def test_an_edit_to_anything_that_compiled_code_uses_is_noticed(tmp_path):
    """In a copy of the engine whose solver is two small functions."""
    copy = shutil.copytree(Path(engine.__file__).parent, tmp_path / "engine", ignore=lambda *_: ["__pycache__"])
    (copy / "solver" / "__init__.py").write_text("")
    (copy / "solver" / "outer.py").write_text(OUTER)

    def run(sign, step):
        (copy / "solver" / "inner.py").write_text(INNER.format(sign=sign))
        (copy / "setting.py").write_text(f"STEP = {step}")
        command = [sys.executable, "-B", "-m", "engine.solver.outer"]
        return subprocess.check_output(command, cwd=tmp_path, text=True).strip()

    assert run("+", 1) == "11 compiled"
    assert run("+", 1) == "11 loaded"
    assert run("-", 1) == "9 compiled"
    assert run("-", 2) == "8 compiled"
