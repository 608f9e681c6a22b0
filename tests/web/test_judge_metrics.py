from bot.store.judge_requests import KeptAnswer
from bot.values.rulings import Consultation


def test_metrics_show_what_the_judge_was_asked_and_what_that_cost(client, services):
    requests, now = services.store.judge_requests, services.clock.now()
    answered = Consultation((), "none", prompt_tokens=400, completion_tokens=30)
    requests.finish(requests.begin("one", now, None), answered, KeptAnswer())
    requests.begin("other", now, None)
    assert set(client.get("/metrics").text.splitlines()) >= {
        'tftriage_judge_requests_total{result="none"} 1.0',
        'tftriage_judge_requests_total{result="failed"} 1.0',
        'tftriage_judge_tokens_total{kind="prompt"} 400.0',
        'tftriage_judge_tokens_total{kind="completion"} 30.0',
    }
