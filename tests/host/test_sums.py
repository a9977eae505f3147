"""A calculation over hidden amounts, through a real host."""

import json

from native_host.harness.model import Reply
from tests.support.chat import page, send

BILLS = page("Rent due: 1.234,50 €\nParking due: 65,25 €\nHosting due: $12.40", "https://mail.google.com/mail/u/0/")


def test_the_user_sees_the_sum_and_the_model_never_does(host, model):
    formula = "Together {{= [AMOUNT_1] + [AMOUNT_2] }}."
    model.queue(Reply(formula))
    first = send(host, "What are rent and parking together?", BILLS)
    assert first["turn"]["answer"] == "Together 1.299,75 €."
    send(host, "Thanks. And by the year?", after=first)
    sent = json.dumps(model.requests)
    assert formula in sent and not any(digits in sent for digits in ("299,75", "234,50", "65,25"))


def test_a_calculation_that_fails_says_why(host, model):
    model.queue(Reply("{{= sum([AMOUNT_1], [AMOUNT_3]) }}"))
    turn = send(host, "What is the total?", BILLS)["turn"]
    assert turn["answer"].endswith("(not calculated: the currencies differ)")
    assert turn["receipt"]["spoiled"]["reason"] == "calculation"
