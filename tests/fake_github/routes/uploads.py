"""Gists and attachments, served from the fake's own host as an Enterprise Server does."""

import io
import zipfile
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import quote

from tests.fake_github.exchange import ApiError, Response, Routes, not_found

MAX_INLINE_BYTES = 1024 * 1024

api_routes = Routes()
web_routes = Routes()


@dataclass(frozen=True)
class Gist:
    host_url: str
    owner: str
    id: str
    files: dict[str, bytes]
    updated_at: datetime

    @property
    def url(self):
        return f"{self.host_url}/gist/{self.owner}/{self.id}"

    def raw_url(self, name):
        return f"{self.url}/raw/{'0' * 40}/{quote(name)}"


def is_download(request):
    """These are outside the API: they cost no quota."""
    return request.path.startswith(("/gist/", "/user-attachments/", "/storage/", "/codeload/"))


@api_routes("GET /gists/{key}")
@api_routes("GET /gists/{key}/{revision}")
def get_gist(github, request, key, revision=None):
    if request.caller.kind in ("installation", "actions"):
        raise ApiError(403, "Resource not accessible by integration")
    gist = _gist(github, key)
    files = {
        name: {
            "filename": name,
            "size": len(data),
            "raw_url": gist.raw_url(name),
            "truncated": len(data) > MAX_INLINE_BYTES,
            "content": data[:MAX_INLINE_BYTES].decode(errors="replace"),
        }
        for name, data in gist.files.items()
    }
    return {
        "id": key,
        "html_url": gist.url,
        "files": files,
        "truncated": False,
        "updated_at": gist.updated_at.isoformat(),
    }


@web_routes("GET /gist/{owner}/{key}/raw{*rest}")
def get_raw_file(github, request, owner, key, rest):
    """Without a file's name, it is the gist's first."""
    files = _gist(github, key).files
    name = rest.rpartition("/")[2] or next(iter(files))
    if name not in files:
        raise not_found()
    return Response(200, files[name], {"Content-Type": "text/plain; charset=utf-8"})


@web_routes("GET /gist/{owner}/{key}/archive/{revision}.zip")
def redirect_to_archive(github, request, owner, key, revision):
    return Response(302, headers={"Location": f"{github.url}/codeload/gist/{key}/zip/{revision}"})


@web_routes("GET /codeload/gist/{key}/zip/{revision}")
def get_archive(github, request, key, revision):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in _gist(github, key).files.items():
            archive.writestr(f"{key}-{revision}/{name}", data)
    return Response(200, packed.getvalue(), {"Content-Type": "application/zip"})


@web_routes("GET /user-attachments/files/{file_id}/{name}")
def redirect_to_storage(github, request, file_id, name):
    if file_id not in github.attachments:
        raise not_found()
    return Response(302, headers={"Location": f"{github.url}/storage/{file_id}?signature=fake"})


@web_routes("GET /storage/{file_id}")
def get_stored_file(github, request, file_id):
    if "authorization" in request.headers or request.query.get("signature") != "fake":
        raise ApiError(400, "Only the signature may authorise this request")
    return Response(200, github.attachments[file_id], {"Content-Type": "application/octet-stream"})


def _gist(github, key):
    if key not in github.gists:
        raise not_found()
    return github.gists[key]
