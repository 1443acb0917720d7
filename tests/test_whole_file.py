import errno
import os
from pathlib import Path

import pytest

from balance.whole_file import write_whole


def _full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_file_is_replaced_only_if_that_is_allowed(tmp_path):
    path = tmp_path / "new" / ("n" * 250)
    write_whole(path, b"first", overwrite=False)
    with pytest.raises(FileExistsError):
        write_whole(path, b"second", overwrite=False)
    assert path.read_bytes() == b"first"
    write_whole(path, b"third", overwrite=True)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"third"]


@pytest.mark.parametrize("step", [(os, "fsync"), (Path, "replace")])
def test_a_failed_write_leaves_the_folder_as_it_was(tmp_path, monkeypatch, step):
    (tmp_path / "old").write_bytes(b"old")
    monkeypatch.setattr(*step, _full_disk)
    for name, overwrite in (("old", True), ("new", True), ("new", False)):
        with pytest.raises(OSError, match="No space") as failure:
            write_whole(tmp_path / name, b"new", overwrite=overwrite)
        assert failure.value.filename == str(tmp_path / name)
        assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"old": b"old"}
