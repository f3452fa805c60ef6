"""Why a game was lost: the searches, the grades of the moves, and the reasons."""
