; Kalah, South first. A move empties one of the mover's pits and sows its seeds anticlockwise, passing over the
; other player's store. A last seed in the mover's store gives another turn. A last seed in an empty pit of the
; mover's goes to the store with the seeds opposite, if there are any. When either side's pits are empty, whoever
; has more seeds, in store and pits together, wins.
(define (game kalah) (:format 1)
  (:settings (pits 6 (range 1 12)) (seeds 4 (range 1 12)))
  (:players south north)
  ; A rank for each player, with a store at its right-hand end as that player sees it.
  (:board (+ pits 2) 2 :where (not (or (= ?c a1) (= ?c (cell (+ pits 2) 2)))))
  (:types amount - (range 0 (* 2 pits seeds)))
  (:functions (heap ?c - cell) - amount (store ?p - player) - cell)
  (:legend ((heap ?c)))
  (:timeless (= (store south) (cell (+ pits 2) 1)) (= (store north) a2))
  (:init (forall (?c - cell) (when (pit ?c) (assign (heap ?c) seeds))))

  (:derived (pit ?c - cell) (not (or (= ?c (store south)) (= ?c (store north)))))
  (:derived (owns ?p - player ?c - cell) (= (rank ?c) (rank (store ?p))))
  (:derived (anticlockwise ?a ?b - cell)
    (or (and (owns south ?a) (or (step ?a east ?b) (and (not (pit ?a)) (step ?a northwest ?b))))
        (and (owns north ?a) (or (step ?a west ?b) (and (not (pit ?a)) (step ?a southeast ?b))))))
  (:derived (sown-after ?p - player ?a ?b - cell)
    (or (and (anticlockwise ?a ?b) (not (= ?b (store (next ?p)))))
        (and (anticlockwise ?a (store (next ?p))) (anticlockwise (store (next ?p)) ?b))))

  (:action lift
    :parameters (?c - cell)
    :precondition (and (pit ?c) (owns mover ?c) (> (heap ?c) 0))
    :effect (and (assign (heap ?c) 0) (then (sow ?c (heap ?c)))))
  (:step sow
    :parameters (?from - cell ?left - amount ?to - cell)
    :notation ()
    :precondition (sown-after mover ?from ?to)
    :effect (and (increase (heap ?to) 1)
                 (when (> ?left 1) (then (sow ?to (- ?left 1))))
                 (when (and (= ?left 1) (not (pit ?to))) (turn mover))
                 (when (and (= ?left 1) (pit ?to) (owns mover ?to) (= (heap ?to) 0)) (then (capture ?to)))))
  (:step capture
    :parameters (?c ?opposite - cell)
    :notation ()
    :precondition (and (= ?opposite (cell (file ?c) (- 3 (rank ?c)))) (> (heap ?opposite) 0))
    :effect (and (increase (heap (store mover)) (+ (heap ?opposite) 1))
                 (assign (heap ?c) 0) (assign (heap ?opposite) 0)))

  (:valid no-seed-lost-or-gained (= (sum (?c - cell) (and) (heap ?c)) (* 2 pits seeds)))

  (:end (exists (?p - player) (forall (?c - cell) (imply (and (pit ?c) (owns ?p ?c)) (= (heap ?c) 0))))
        (highest (?p - player) (sum (?c - cell) (owns ?p ?c) (heap ?c)))))
