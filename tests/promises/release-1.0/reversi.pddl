; Reversi by the rules of Othello: a fixed start, Black first, and a disc must turn at least one other.
; A player who cannot move passes, which is a ply. When neither can, the one with more discs wins.
(define (game reversi) (:format 1)
  (:settings (size 8 (range 4 26)))
  (:players black white)
  (:board size size :origin top)
  (:types middle - (range (/ size 2) (+ (/ size 2) 1)))
  (:predicates (disc ?p - player ?c - cell))
  (:legend ("B" (disc black ?c)) ("W" (disc white ?c)) ("."))
  (:init (forall (?file ?rank - middle)
           (and (when (= ?file ?rank) (disc white (cell ?file ?rank)))
                (when (not (= ?file ?rank)) (disc black (cell ?file ?rank))))))

  (:derived (empty ?c - cell) (not (or (disc black ?c) (disc white ?c))))
  ; ?a starts a run of the other player's discs that a disc of ?p closes.
  (:derived (closed ?p - player ?a - cell ?d - direction)
    (and (disc (next ?p) ?a)
         (exists (?b - cell) (and (step ?a ?d ?b) (or (disc ?p ?b) (closed ?p ?b ?d))))))
  (:derived (playable ?p - player ?c - cell)
    (and (empty ?c) (exists (?d - direction ?a - cell) (and (step ?c ?d ?a) (closed ?p ?a ?d)))))
  (:derived (joined-to-the-middle ?c - cell)
    (and (not (empty ?c))
         (or (= ?c (cell (/ size 2) (/ size 2)))
             (exists (?d - direction ?b - cell) (and (step ?c ?d ?b) (joined-to-the-middle ?b))))))

  (:action place
    :parameters (?c - cell)
    :precondition (playable mover ?c)
    :effect (and (disc mover ?c)
      (forall (?d - direction ?x - cell)
        (when (and (ray ?c ?d ?x) (closed mover ?x ?d)
                   (forall (?y - cell) (imply (between ?c ?y ?x) (disc opponent ?y))))
          (and (not (disc opponent ?x)) (disc mover ?x))))))
  (:action pass
    :precondition (and (not (can (place))) (exists (?c - cell) (playable opponent ?c))))

  (:valid size-is-even (= (mod size 2) 0))
  (:valid middle-is-full (forall (?file ?rank - middle) (not (empty (cell ?file ?rank)))))
  (:valid no-stray-disc (forall (?c - cell) (or (empty ?c) (joined-to-the-middle ?c))))

  (:end (stuck) (highest (?p - player) (count (?c - cell) (disc ?p ?c)))))
