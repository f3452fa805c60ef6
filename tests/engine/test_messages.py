from ishiban.engine.messages import Answer, Line, Proof, Request


def test_messages_survive_json():
    request = Request(3, "yavalath", moves=(30, 31), level=2, seconds=0.5)
    proof = Proof(0, (1,), 7)
    answer = Answer(3, True, 5, (Line((5, 6), (1.0, 0.0), 9, proof),), (1.0, 0.0), proof, 9, 1.0)
    assert Request.from_json(request.to_json()) == request
    assert Answer.from_json(answer.to_json()) == answer
