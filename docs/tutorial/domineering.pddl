; Domineering. Players take turns covering two free cells, one always upright and the other always across.
; Who cannot move has lost.
(define (game domineering) (:format 1)
  (:settings (size 4 (range 2 12)))
  (:players upright across)
  (:board size size)
  (:predicates (covers ?p - player ?c - cell))
  (:functions (way ?p - player) - direction)
  (:timeless (= (way upright) north) (= (way across) east))
  (:legend ("U" (covers upright ?c)) ("A" (covers across ?c)) ("."))
  (:derived (vacant ?c - cell) (not (exists (?p - player) (covers ?p ?c))))
  (:action place
    :parameters (?a ?b - cell)
    :precondition (and (step ?a (way mover) ?b) (vacant ?a) (vacant ?b))
    :effect (and (covers mover ?a) (covers mover ?b)))
  (:valid whole-dominoes (forall (?p - player) (= (mod (count (?c - cell) (covers ?p ?c)) 2) 0)))
  (:end (stuck) (wins opponent)))
