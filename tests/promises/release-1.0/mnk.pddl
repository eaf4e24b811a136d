; The m,n,k-game: players take turns marking a cell, and k marks in a line win, as do more.
; 3,3,3 is tic-tac-toe, and 15,15,5 is free-style gomoku.
;
; Lines come from geometry. The magic square behind `fifteen` does not extend to larger boards:
; on 4x4, 86 quadruples sum to 34, and only 10 are lines.
(define (game mnk) (:format 1)
  (:settings (width 3 (range 1 26)) (height 3 (range 1 26)) (k 3 (range 1 26)))
  (:players x o)
  (:board width height)
  (:types length - (range 1 k))
  (:predicates (mark ?p - player ?c - cell))
  (:legend ("X" (mark x ?c)) ("O" (mark o ?c)) ("."))

  ; ?p has ?n marks in a row, from ?a on in direction ?d.
  (:derived (run ?p - player ?a - cell ?d - direction ?n - length)
    (and (mark ?p ?a)
         (or (= ?n 1) (exists (?b - cell) (and (step ?a ?d ?b) (run ?p ?b ?d (- ?n 1)))))))
  (:derived (line ?p - player) (exists (?a - cell ?d - direction) (run ?p ?a ?d k)))

  (:action place
    :parameters (?c - cell)
    :precondition (not (or (mark x ?c) (mark o ?c)))
    :effect (mark mover ?c))

  (:valid turns-alternate
    (or (and (= mover x) (= (count (?c - cell) (mark x ?c)) (count (?c - cell) (mark o ?c))))
        (and (= mover o) (= (count (?c - cell) (mark x ?c)) (+ (count (?c - cell) (mark o ?c)) 1)))))
  (:valid no-play-after-a-win (not (line mover)))
  ; A line is a run from each of its ends, so a cell that is ahead of both ends is on it.
  (:valid one-mark-made-every-line
    (exists (?last - cell)
      (forall (?a - cell ?d - direction)
        (imply (run opponent ?a ?d k) (or (= ?a ?last) (ray ?a ?d ?last))))))

  (:end (line opponent) (wins opponent))
  (:end (stuck) (draw)))
