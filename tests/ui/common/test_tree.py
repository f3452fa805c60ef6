import random
import re

from ishiban.games.catalogue import game_named
from ishiban.records.formats.text.pgn import write_record
from ishiban.records.model.record import ROOT, Builder, Record
from ishiban.ui.common.tree import STRETCH, tree
from ishiban.ui.core.markup import to_html
from ishiban.ui.core.words import words_for


def bushy(size):
    """Return a tree in which each node's comment is its number."""
    game, chance = game_named("yavalath"), random.Random(size)
    builder = Builder(Record.new(game))
    while len(builder.nodes) < size:
        node = chance.choice([len(builder.nodes) - 1] * 3 + [chance.randrange(len(builder.nodes))])
        if legal := game.legal_moves(builder.nodes[node].position):
            added = builder.add(node, chance.choice(legal))
            builder.set_comment(added, str(added))
    return builder.record()


def listed(record, shown):
    html = to_html(tree(record, shown, words_for("en")))
    return [int(node) for node in re.findall(r'data-value="(\d+)"', html)]


def written(record):
    return [ROOT, *map(int, re.findall(r"\{(\d+)\}", write_record(record)))]


def test_a_small_tree_is_listed_whole_in_the_order_of_its_record():
    record = bushy(300)
    assert listed(record, 200) == written(record)


def test_a_large_tree_is_listed_around_the_move_shown_with_a_way_to_either_side():
    record = bushy(3000)
    order = written(record)
    for shown in (*order[::97], order[-1]):
        nodes = listed(record, shown)
        start = order.index(nodes[0])
        assert nodes == order[start : start + len(nodes)] and len(nodes) <= STRETCH + 2
        assert set(order[max(0, order.index(shown) - 50) : order.index(shown) + 50]) <= set(nodes)
