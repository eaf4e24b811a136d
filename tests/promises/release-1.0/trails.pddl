; Light cycles for three, taking turns. A rider moves to a free cell that shares a side with its own, and leaves
; a wall behind. A rider with no such cell is out, and its turns are skipped. The last one left wins; if the
; move that shuts in the others also shuts in the mover, the mover still wins.
(define (game trails) (:format 1)
  (:settings (size 7 (range 3 26)))
  (:players red green blue)
  (:board size size)
  (:predicates (rider ?p - player ?c - cell) (wall ?c - cell))
  (:legend ("R" (rider red ?c)) ("G" (rider green ?c)) ("B" (rider blue ?c)) ("#" (wall ?c)) ("."))
  (:init (rider red a1) (rider green (cell (/ (+ size 1) 2) size)) (rider blue (cell size 1)))

  (:derived (free ?c - cell) (not (or (wall ?c) (exists (?p - player) (rider ?p ?c)))))
  (:derived (out ?p - player) (not (exists (?a ?b - cell) (and (rider ?p ?a) (beside ?a ?b) (free ?b)))))
  (:derived (alone ?p - player) (forall (?other - player) (or (= ?other ?p) (out ?other))))

  (:action ride
    :parameters (?from ?to - cell)
    :precondition (and (rider mover ?from) (beside ?from ?to) (free ?to))
    :effect (and (not (rider mover ?from)) (wall ?from) (rider mover ?to) (then (skip (next mover)))))
  ; A step, since only the position after the ride shows who is out.
  (:step skip
    :parameters (?p - player)
    :notation ()
    :precondition (and (not (= ?p mover)) (out ?p))
    :effect (and (turn (next ?p)) (then (skip (next ?p)))))

  (:valid one-rider-each (forall (?p - player) (= (count (?c - cell) (rider ?p ?c)) 1)))
  (:valid mover-is-not-out (or (not (out mover)) (alone mover)))

  (:end (alone mover) (wins mover)))
