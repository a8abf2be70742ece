"""A model with a clue of the user's own. The commands run in new processes, which have not imported it."""

import json
import pickle
import shutil
import subprocess
import sys

import pytest
from allennlp.common.util import import_module_and_submodules

from entpas.streaming.japanese import JapaneseTask
from tests.support import ROOT, assert_holds, config, train_model

TEXT = ("--text", "太郎はパンを買って食べた。", "--output", "json")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A folder with the user's module, and a run that needs it."""
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(ROOT / "fixtures/japanese/my_clues.py", folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        import_module_and_submodules("my_clues")
    settings = "{ argument_clues+:: { just_before: { type: 'just_before' } }, trainer+: { num_epochs: 2 } }"
    train_model(config("fast", settings), folder / "run")
    return folder


def test_it_runs_and_exports_with_its_package_and_says_so_without(project, entpas):
    script = """if True:
        import sys
        from entpas.commands import main
        analyze = ["analyze", "--model", "run", *sys.argv[1:]]
        assert main(analyze) == 1
        assert main(["export", "run", "my.entpas", "--include-package", "my_clues"]) == 0
        assert main([*analyze, "--include-package", "my_clues"]) == 0
    """
    done = subprocess.run([sys.executable, "-P", "-c", script, *TEXT], cwd=project, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "the type just_before, which entpas lacks. If it is your own, name its module with --include" in done.stderr
    assert_holds(json.loads(entpas("analyze", "--model", project / "my.entpas", *TEXT)), json.loads(done.stdout))


def test_a_worker_s_copy_of_a_task_imports_the_package_too(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "for_workers.py").touch()
    task = JapaneseTask({})
    task.packages = ["for_workers"]
    pickle.loads(pickle.dumps(task)).prepare()
    assert "for_workers" in sys.modules


def test_a_package_that_cannot_be_imported_gets_a_message(entpas):
    message = entpas("analyze", *TEXT, "--include-package", "absent", status=1)
    assert message == "entpas: cannot import absent: ModuleNotFoundError: No module named 'absent'\n"


def test_allennlp_can_import_the_whole_package_with_no_other_extra():
    script = """if True:
        import sys
        sys.modules.update(dict.fromkeys(["fastapi", "starlette", "uvicorn", "langchain_text_splitters", "ray"]))
        from allennlp.common.util import import_module_and_submodules
        import_module_and_submodules("entpas")
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
