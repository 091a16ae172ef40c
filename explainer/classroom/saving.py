"""Writes several files together, so that a failure leaves none of them new."""

from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from explainer.errors import ExplainerError
from explainer.files import check_target, whole_file, write_error
from explainer.model.message import Message


def write_together(files: Mapping[Path, bytes]) -> None:
    """Every draft is complete before the first replaces its file."""
    with ExitStack() as drafts:
        for path, content in files.items():
            stream = drafts.enter_context(whole_file(path))
            stream.write(content)
            stream.flush()


def check_folder(folder: Path, names: tuple[str, ...]) -> None:
    """Refuses, before any work is done, a folder that cannot take the files."""
    try:
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        if not nearest.is_dir():
            raise ExplainerError(Message("classroom.error.not_folder", path=str(nearest)))
    except OSError as error:
        raise write_error(folder, error) from error
    if nearest == folder:
        for name in names:
            check_target(folder / name)


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Makes the folder if need be, and takes it away again if the files cannot be written."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise write_error(folder, error) from error
        write_together({folder / name: content for name, content in files.items()})
    except BaseException:
        for each in missing:
            with suppress(OSError):
                each.rmdir()
        raise
