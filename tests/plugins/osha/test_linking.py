"""Each kind of coreference that the paper lists, and the two that it leaves open."""

import pytest

import nerx


def span_of(doc, mention):
    """The last one with this text."""
    return [span for span in doc.spans if span.text == mention][-1]


ONE_THING = {
    "demonstrative": (
        "The rope diameter shall not be less than that shown in Table 2.",
        *("rope diameter", "that"),
    ),
    "one": ("A cracked rung shall be exchanged for a sound one.", "cracked rung", "one"),
    "definite": ("The hoist shall be tagged when it is out of service.", "hoist", "it"),
    "adjectival": (
        "Nets shall hang under the working surface, and at most 20 feet below such level.",
        *("working surface", "level"),
    ),
    "forward": (
        "Only those devices designated as anchorages shall be used.",
        *("anchorages", "devices"),
    ),
    "bridging": (
        "A competent person shall inspect the trench. The person shall sign the record.",
        *("competent person", "person"),
    ),
    "pronoun first": ("Before it is raised, the platform shall be cleared.", "platform", "it"),
    "possessive": (
        "Tools shall be kept from the roof edge. The edge of the roof shall be marked.",
        *("roof edge", "edge"),
    ),
    "article": ("Lower a load to a lower level. Keep the lower level clear.", "lower level", ""),
    "hyphen": (
        "Single-pole scaffolds shall be tied. Single pole scaffolds shall be braced.",
        *("Single-pole scaffolds", "Single pole scaffolds"),
    ),
    "synonym": (
        "Employees shall wear metatarsal protection. Metatarsal guards shall be kept clean.",
        *("metatarsal protection", "Metatarsal guards"),
    ),
    "space": (
        "Eye splices shall have thimbles. Eyesplices shall be inspected.",
        *("Eye splices", "Eyesplices"),
    ),
    "voice": (
        "The complete assembly shall be tested. The completed assembly shall be tagged.",
        *("complete assembly", "completed assembly"),
    ),
    "detail omitted": (
        "A multi-point adjustable suspension scaffold shall be level. "
        "The multi-point scaffold shall be tied.",
        *("multi-point adjustable suspension scaffold", "multi-point scaffold"),
    ),
    "abbreviation": (
        "A controlled access zone shall be marked. No visitor shall enter the CAZ.",
        *("controlled access zone", "CAZ"),
    ),
}


@pytest.mark.parametrize(("text", "one", "other"), ONE_THING.values(), ids=ONE_THING)
def test_two_mentions_of_one_thing(osha, text, one, other):
    doc = osha(text)
    first, second = next(s for s in doc.spans if s.text == one), span_of(doc, other or one)
    assert first is not second
    assert first.chain == second.chain is not None
    assert first.identifier == second.identifier is not None


def test_a_pronoun_for_several_things(osha):
    they = span_of(osha("Hooks, shackles and slings shall be tagged when they are worn."), "they")
    assert (they.label, they.identifiers) == ("ENT", ["hook", "shackle", "sling"])


def test_a_part_is_not_its_whole(osha):
    doc = osha("The ladder rung shall be dry. The ladder shall be tied, and the rung be clean.")
    assert span_of(doc, "rung").identifier == "ladder_rung"
    assert span_of(doc, "ladder").identifier == "ladder"


def test_a_heading_decides_the_kind(osha):
    doc = osha(
        "(a) Horse scaffolds. (1) Scaffolds shall be level.\n"
        "(b) Ladder jack scaffolds. (1) The scaffold shall be tied."
    )
    assert span_of(doc, "Scaffolds").identifier == "horse_scaffold"
    assert span_of(doc, "scaffold").identifier == "ladder_jack_scaffold"


@pytest.mark.parametrize(
    ("mention", "identifier"),
    [
        ("PFAS", "personal_fall_arrest_system"),
        ("snap hook", "snaphook"),
        ("fall arrest system", "personal_fall_arrest_system"),
        ("upper level", "upper_level"),  # not its neighbour, lower_level
        ("bamboo trellis", "bamboo_trellis"),
    ],
)
def test_identifiers(osha, mention, identifier):
    assert span_of(osha(f"Each {mention} shall be inspected."), mention).identifier == identifier


def test_a_users_definitions_supply_identifiers(write):
    source = write("terms.txt", "Tilt frame cart (TFC) means a cart with a frame.\n")
    recipe = nerx.recipe("osha")
    recipe.spec.set("identifiers", sources=[str(source)])
    assert span_of(recipe.load()("The TFC shall be locked."), "TFC").identifier == "tilt_frame_cart"


def test_the_text_with_identifiers_put_in(cli):
    text = "The hoist shall be tagged when it fails."
    outcome = cli("run", "--plugin", "osha", "--format", "resolved", "--text", text)
    assert outcome.out.strip() == "The hoist shall be tagged when hoist fails."
