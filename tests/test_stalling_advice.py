"""What `advise` says of an option that may keep a turn from ever ending."""

from test_cases import CASES, files_of


def test_an_option_that_may_stall_has_no_worth(desk):
    for name, text in files_of(
        CASES["long_games: a turn that the other side could keep going is worse than any loss"]
    ).items():
        desk.write(name, text)
    told = desk.cupola("play game.yaml --computer blues --no-save --format json", input="advise\n").json
    (advice,) = (each["advice"] for each in told["replies"] if "advice" in each)
    assert [(each["option"], each["worth"]) for each in advice] == [("pass", "-50"), ("bid(red, blue)", None)]
