"""Why a message from another device, or an act in such a game, is refused."""

from ishiban.games.refusal import Reason


class BadMessage(Reason):
    REMOTE_GARBLED = "the message does not fit this game"
    REMOTE_NEWER = "the message was made by a newer version"
    REMOTE_REWRITES = "the message changes moves that were already played"
    REMOTE_MOVES_FOR_YOU = "the message makes a move for your seat"
    REMOTE_SEAT_TAKEN = "the message is from someone who does not hold that seat"
    REMOTE_UNSIGNED = "the message has a move that the key of its seat has not signed"
    REMOTE_TOO_FAR = "the message leaves out moves that this device does not have"
    REMOTE_PEOPLE_ONLY = "a game with friends has one player here, and friends in the other seats"
