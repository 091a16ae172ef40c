import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def source_files(folder):
    linked = {"techniques", "templates"} if folder == "explainer" else set()
    files = (
        path.relative_to(ROOT / folder) for path in (ROOT / folder).rglob("*") if path.is_file()
    )
    return {
        path for path in files if "__pycache__" not in path.parts and path.parts[0] not in linked
    }


def test_the_wheel_holds_everything_and_runs_from_any_folder(tmp_path):
    clone, site = tmp_path / "clone", tmp_path / "site"
    for folder in ("explainer", "techniques", "templates"):
        shutil.copytree(ROOT / folder, clone / folder, symlinks=True)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, clone)
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, clone]
    subprocess.run(build, check=True, capture_output=True)

    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {Path(name) for name in wheel.namelist() if ".dist-info" not in name}
        wheel.extractall(site)
    expected = {"explainer" / path for path in source_files("explainer")}
    for folder in ("techniques", "templates"):
        expected |= {Path("explainer", folder, path) for path in source_files(folder)}
    assert packed == expected

    program = (
        "import explainer, explainer.templates as templates\n"
        "explainer.render(explainer.explain('1.....2..3.....4'))\n"
        "print(templates.FOLDER)"
    )
    environment = os.environ | {"PYTHONPATH": str(site)}
    used = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=environment)
    assert Path(used.decode().strip()) == site / "explainer" / "templates"
