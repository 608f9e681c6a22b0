"""Pure checks of addresses: nothing here makes a request."""

import pytest
import requests
import urllib3
from hypothesis import given
from hypothesis import strategies as st

from bot.github.log_urls import Link, Site

GITHUB = Site.of("https://api.github.com")
ID = "aa5a315d61ae9438b18d0123456789ab"
PAGE = f"https://gist.github.com/ana/{ID}"
FILE = "https://github.com/user-attachments/files/17/crash.log"


@pytest.mark.parametrize(
    "url",
    [
        "http://github.com/x",
        "https://github.com:8443/x",
        "https://github.com.evil.example/x",
        "https://evilgithub.com/x",
        "https://github.com@evil.example/x",
        "https://user@github.com/x",
        "https://evil.example\\@github.com/x",
        "https://github.com\\.evil.example/x",
        "https://evil.example#.github.com/x",
        "https://evil.example/https://github.com/x",
        "https://github.com%2eevil.example/x",
        "https://g\N{LATIN SMALL LETTER DOTLESS I}thub.com/x",
        "https://github.com\t.evil.example/x",
        "https://pages.github.com/x",
        "//github.com/x",
    ],
)
def test_a_look_alike_is_not_github(url):
    assert not GITHUB.owns(url)


@pytest.mark.parametrize(
    ("api_url", "url", "owned"),
    [
        ("https://api.github.com", "https://GitHub.com:443/x", True),
        ("https://api.github.com", "https://objects.githubusercontent.com/x?sig=a%2Fb", True),
        ("https://api.github.com", "https://codeload.github.com/gist/abc/zip/HEAD", True),
        ("https://git.acme.example/api/v3", "https://media.git.acme.example/x", True),
        ("https://git.acme.example/api/v3", "https://github.com/x", False),
        ("https://git.acme.example/api/v3", "https://notgit.acme.example/x", False),
        ("https://api.acme.example/api/v3", "https://wiki.acme.example/x", False),
        ("https://api.acme.ghe.com", "https://acme.ghe.com/x", True),
        ("https://api.acme.ghe.com", "https://other.ghe.com/x", False),
        ("http://127.0.0.1:4000", "http://127.0.0.1:4001/x", False),
        ("http://127.0.0.1:4000", "http://a.127.0.0.1:4000/x", False),
        ("http://[::1]:4000", "http://[::1]:4000/x", True),
    ],
)
def test_each_github_owns_only_its_hosts(api_url, url, owned):
    assert Site.of(api_url).owns(url) is owned


@given(st.lists(st.sampled_from([*"@\\/#?:. \t;", "%2f", "443", "github.com", "evil.example"])))
def test_the_http_client_reads_the_same_host_out_of_what_passes(pieces):
    url = "https://github.com" + "".join(pieces)
    if GITHUB.owns(url):
        target = urllib3.util.parse_url(requests.Request("GET", url).prepare().url)
        assert (target.host, target.port or 443) == ("github.com", 443)


@pytest.mark.parametrize(
    ("text", "link"),
    [
        (f"See {PAGE}.", Link(PAGE, ID)),
        (f"[log]({PAGE}#file-crash-log-L10)", Link(PAGE, ID)),
        (f'<script src="{PAGE}.js"></script>', Link(PAGE, ID)),
        (f"**{PAGE}/{'b' * 40}**", Link(PAGE, f"{ID}/{'b' * 40}")),
        (f"<https://gist.github.com/{ID}>", Link(f"https://gist.github.com/{ID}", ID)),
        (f"{PAGE}/raw/{'b' * 40}/a%20b.log", Link(f"{PAGE}/raw/{'b' * 40}/a%20b.log")),
        (f"[crash.log]({FILE})", Link(FILE)),
        (f"[{FILE}]({FILE}?download=1)", Link(FILE)),
        ("https://github.com/o/n/files/9/a.zip", Link("https://github.com/o/n/files/9/a.zip")),
    ],
)
def test_a_link_is_found_however_it_is_written(text, link):
    assert list(GITHUB.links([text, text])) == [link]


@pytest.mark.parametrize(
    "url",
    [
        "https://gist.github.com/",
        "https://github.com/o/n/issues/1234",
        "https://github.com/o/12345",
        "https://github.com/user-attachments/files/17/slides.pdf",
        "https://github.com/user-attachments/assets/0a1b",
        f"{PAGE}/raw/../../../settings",
        f"{PAGE}/raw/%2E%2E/x",
        f"{FILE}\x1b",
    ],
)
def test_other_links_are_left_alone(url):
    assert list(GITHUB.links([url])) == []
