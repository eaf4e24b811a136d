; Sites with no distance between them have no road.
(define (problem survey) (:domain rover)
  (:objects base ridge crater - site)
  (:init (at base) (sunny ridge) (= (charge) 3) (= (capacity) 5) (= (hours) 0)
         (= (distance base ridge) 4) (= (distance ridge base) 4)
         (= (distance ridge crater) 3) (= (distance crater ridge) 3)
         (= (distance crater base) 6) (= (distance base crater) 6))
  (:goal (and (sampled ridge) (sampled crater) (at base)))
  (:metric minimize (hours)))
