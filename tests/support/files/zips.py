"""Zips, as other programs make them."""

import io
import warnings
import zipfile


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    """A zip of a dict, or of pairs. A name may be a ZipInfo, and a content text or bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of a name that is given twice
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def files_in(folder, top=""):
    """A folder's files, by their paths in it, after `top`."""
    files = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return {top + file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
