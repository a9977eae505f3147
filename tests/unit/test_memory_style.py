import pytest

from native_host.memory.style import is_style_wish


@pytest.mark.parametrize(
    "statement",
    [
        "I prefer short sentences.",
        "I prefer British spelling.",
        "I like a warm but professional tone in emails to clients.",
        "Never use em dashes or exclamation marks.",
        "I’d rather you didn’t use emojis.",
        "From now on, keep my replies brief and to the point.",
        "I always use the Oxford comma.",
        "I hate corporate jargon and the passive voice.",
        'My sign-off is always "Kind regards".',
        "Je préfère les phrases courtes.",
        "J'aime un ton soutenu.",
        "Ich bevorzuge kurze Sätze.",
        "Prefiero un tono formal.",
    ],
)
def test_a_wish_about_writing_counts(statement):
    assert is_style_wish(statement)


@pytest.mark.parametrize(
    "statement",
    [
        "I like casual restaurants.",
        "I prefer casual dating.",
        "I always take the bullet train.",
        "I hate my boss's tone.",
        "I never had contractions with my first child.",
        "I prefer shorter prison sentences.",
        "I like a ton of sugar.",
        "I prefer short sentences since my stroke.",
        "I always write formal complaints about my landlord.",
        "I like long emails from my sister.",
        "J'aime le style gothique.",
        "Me gusta el estilo colonial.",
    ],
)
def test_a_statement_about_anything_else_does_not(statement):
    assert not is_style_wish(statement)
