"""Wordings that the classifier was not trained on."""

import pytest

from bot.history.prose import read_blocks
from bot.history.workarounds import workaround_given


@pytest.mark.parametrize(
    "body",
    [
        "As a workaround, drain the pool.",
        "As a workaround, rotate the signing key",
        "As a workaround, use mine.",
        "As a temporary workaround, flatten `subnets`.",
        "Workaround: reboot the bastion.",
        "Workaround: `max_surge = 2`",
        "The workaround is to shrink the partition.",
        "The workaround is to prefix every alias with a letter.",
        "To work around this, unplug the second adapter.",
        "To work around the hang, throttle uploads.",
        "For now you can symlink the folder.",
        "For now, you can lowercase the hostname.",
        "In the meantime, provision the firewall separately.",
        "In the meantime, bump `ttl` to 300.",
        "Holding the provider at 4.9.0 gets your plans going again.",
    ],
)
def test_an_announced_workaround_is_read_whatever_its_verb(body):
    assert workaround_given(read_blocks(body)) == body


@pytest.mark.parametrize(
    "body",
    [
        "is there a workaround for the hang",
        "There's no known workaround on older clusters.",
        "Thanks for the workaround, that saved my day.",
        "The workaround is not working on our runners.",
        "As a workaround we tried draining the pool, but it did not help.",
        "In the meantime, subscribe for news.",
        "For now you can follow the progress on the roadmap.",
        "In the meantime, happy coding!",
        "In the meantime, enjoy the holidays.",
        "For now, our priorities lie elsewhere.",
        "For now, we will leave the ticket as it is.",
    ],
)
def test_the_announcing_words_alone_are_no_workaround(body):
    assert workaround_given(read_blocks(body)) is None


@pytest.mark.parametrize(
    "body",
    [
        "Until you upgrade, you can set `name` explicitly.",
        "If you can't upgrade yet, pin to 4.9.0.",
    ],
)
def test_a_way_out_for_those_without_the_fix_is_read_beside_it(body):
    assert workaround_given(read_blocks(f"Fixed in 5.2.0. {body}"), beside_fix=True) == body
