"""What is typed into a form stays as it was meant, and what a tap loses or cannot do is said."""


def tapped(mc, intent, **slots):
    return mc.table.do([(intent, slots)], "a tap")


def test_initials_stay_initials_and_spelling_still_spells(mc):
    assert tapped(mc, "add_npc", name="J. R. R.").status == "done"
    mc("add a foe called I V O")
    assert [sheet.name for sheet in mc.game.of_kind("npc")] == ["J. R. R.", "Ivo"]


def test_a_reason_may_start_with_for(mc):
    reply = tapped(mc, "owe", character="Ada", target="Bram", reason="For saving my life")
    assert reply.text == "Ada owes Bram a Debt, for saving my life."


def test_a_resource_with_no_letter_is_refused_in_plain_words(mc):
    reply = tapped(mc, "gain_resource", character="Ada", resource="🔫")
    assert reply.text == "That resource will not do. It needs at least one letter or digit."


def test_removing_a_foe_names_the_debts_that_go_with_it(mc):
    mc("add a foe called Conrad", "reveal Conrad", "Conrad owes Ada a debt", "Bram owes Conrad a debt")
    assert "Conrad, their sheet and 2 Debts?" in mc("remove Conrad").text
    assert mc("confirm remove Conrad").text == "Removed Conrad and 2 Debts."


def test_a_players_refusal_advises_only_what_a_player_may_say(mc):
    mc.refused("cancel", '"undo"')
    assert mc.refused("cancel", "No question", seat="Ada").text == "No question is waiting. Ask the MC."
    mc("Ada gains the resource van", "Ada crosses out van")
    mc.refused("I cross out van", '"Ada restores van"', seat="Ada")
