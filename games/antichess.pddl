; Antichess: captures are compulsory, the king is an ordinary man, and a player who cannot move has won.
(define (game antichess) (:format 1) (:extends chess) (:title "Antichess")
  (:about "Lose all your men, or be left with no move, to win." "You must capture if you can. There is no check.")
  (:remove :action castling) (:remove :init may-castle) (:remove :invariant) (:remove :end)
  (:remove :valid one-king-each waiting-side-not-in-check) (:remove :match nobody-can-mate)
  (:replace :derived (takeable ?side - player ?from ?via - cell)
    (exists (?c - cell) (and (at (next ?side) p ?c) (pawn-attacks (next ?side) ?c ?via))))
  (:derived (must-take ?side - player)
    (exists (?c - cell) (or (passed ?c) (and (occupies (next ?side) ?c) (attacks ?side ?c)))))
  (:change :action promotion :precondition (and (at mover p ?from) (promotes-on mover ?to) (not (= ?kind p))
    (or (and (ahead mover ?from ?to) (empty ?to)) (and (pawn-attacks mover ?from ?to) (occupies opponent ?to)))))
  (:change :action piece push double-push promotion
    :precondition (and :inherited (imply (must-take mover) (occupies opponent ?to))))
  (:end (stuck) (wins mover)))
