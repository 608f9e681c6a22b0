import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.faults.phrases import Fit, Message, Phrase, Rarity, generalise

CONVERSION = "interface conversion: interface {} is"
CALL = 'Call to function "{}" failed: panic in function implementation:'


@pytest.mark.parametrize(
    ("text", "rarity"),
    [
        ("nil pointer", Rarity.STOCK),
        (f"panic: {CONVERSION} nil, not map[string]interface {{}}", Rarity.STOCK),
        ("Error: Provider produced inconsistent final plan", Rarity.STOCK),
        ("AttributeTypes on non-object Type", Rarity.TELLING),
        ('An argument named "kubernetes" is not expected here', Rarity.TELLING),
        (f"{CALL.format('element')} index out of range", Rarity.UNIQUE),
        ("duplicate checkable objects report", Rarity.UNIQUE),
    ],
)
def test_rarity(text, rarity):
    assert Phrase.of(text).rarity == rarity


@pytest.mark.parametrize(
    ("text", "message", "fit"),
    [
        ("out of range [0] with length 0", "index out of range [3] with length 2", Fit.SAME),
        ("installing ... text file busy", "installing a/b v1: open x: text file busy", Fit.SAME),
        ("installing ... text file busy", f"installing {'word ' * 100} text file busy", Fit.NONE),
        ("bucket <name> is locked", "bucket logs is locked", Fit.SAME),
        (f"{CONVERSION} nil, not string", f"{CONVERSION} nil, not bool", Fit.NONE),
        (f"{CONVERSION} nil, not string", f"{CONVERSION} nil, not map[string]string", Fit.NONE),
        ('argument named "a" is not expected', 'argument named "b" is not expected', Fit.NONE),
        ("aws v5.71.0 has no package available", "aws v6.1.0 has no package available", Fit.NONE),
        ("block count changed from 1 to 0", "block count changed from 0 to 1", Fit.NONE),
        ("sprocket quota of zone_a is used up", "sprocket quota of zone_b is used up", Fit.NONE),
        (f"{CALL.format('element')} bad key", f"{CALL.format('slice')} bad key element", Fit.NONE),
        ("upload: XAmzContentSHA256Mismatch", "upload: XAmzContentSHA512Mismatch", Fit.NONE),
        ("AADSTS700016: app was not found", "AADSTS700027: app was not found", Fit.NONE),
        ("reading Widget Policy: empty result", "reading Widget Group: empty result", Fit.NONE),
        ("no expansion has been registered for", "no expansion", Fit.NONE),
        ('widget "prod" never became ready', 'widget "test" never became ready', Fit.REWORDED),
        ("the sprocket quota is now used up", "the sprocket quota is all used up", Fit.REWORDED),
    ],
)
def test_fit(text, message, fit):
    assert Phrase.of(text).fit(Message.of(message)) == fit


def test_generalising_drops_one_reporters_ids_and_keeps_attributes():
    message = 'reading module.app.aws_vpc.main (vpc-0a1b2c3d): "cidr_block" is not set'
    assert generalise(message) == 'reading ... "cidr_block" is not set'


# A word with `xxx` in it is a blanked-out id, and a message of ids alone gives no phrase.
@given(st.from_regex(r"[a-z]{1,8}", fullmatch=True).filter(lambda w: "xxx" not in w), st.text())
def test_a_message_fits_the_phrase_made_from_it(word, rest):
    message = f"{word} {rest}"
    assert Phrase.of(generalise(message)).fit(Message.of(message)) == Fit.SAME
