(define (game breakthrough)
  (:format 1)
  (:settings (width 8 (range 1 26)) (height 8 (range 4 26)))
  (:players white black)
  (:board width height)
  (:predicates (pawn ?p - player ?c - cell))
  (:functions (forward ?p - player) - (range -1 1) (far-rank ?p - player) - (range 1 height))
  (:timeless (= (forward white) 1) (= (forward black) -1) (= (far-rank white) height)
             (= (far-rank black) 1))
  (:legend ("W" (pawn white ?c)) ("B" (pawn black ?c)) ("."))
  (:init (forall (?c - cell)
           (and (when (<= (rank ?c) 2) (pawn white ?c))
                (when (>= (rank ?c) (- height 1)) (pawn black ?c)))))

  (:derived (arrived ?p - player)
    (exists (?c - cell) (and (pawn ?p ?c) (= (rank ?c) (far-rank ?p)))))

  (:action straight
    :parameters (?from ?to - cell)
    :precondition (and (pawn mover ?from)
                       (leap ?from 0 (forward mover) ?to)
                       (not (pawn mover ?to))
                       (not (pawn opponent ?to)))
    :effect (and (not (pawn mover ?from)) (pawn mover ?to)))

  (:action diagonal
    :parameters (?from ?to - cell)
    :precondition (and (pawn mover ?from)
                       (or (leap ?from -1 (forward mover) ?to) (leap ?from 1 (forward mover) ?to))
                       (not (pawn mover ?to)))
    :effect (and (not (pawn mover ?from)) (not (pawn opponent ?to)) (pawn mover ?to)))

  (:valid at-most-two-rows-of-pawns
    (forall (?p - player) (<= (count (?c - cell) (pawn ?p ?c)) (* 2 width))))
  (:valid last-mover-is-on-the-board (exists (?c - cell) (pawn opponent ?c)))
  (:valid no-play-after-a-win
    (and (not (arrived mover))
         (<= (count (?c - cell) (and (pawn opponent ?c) (= (rank ?c) (far-rank opponent)))) 1)))

  (:end (arrived opponent) (wins opponent))
  (:end (stuck) (wins opponent)))
