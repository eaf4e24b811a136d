; The direct way to the island is the long one.
(define (problem crossing) (:domain ferry)
  (:objects van taxi - car quay reef island - port)
  (:init (ferry-at quay) (at van quay) (at taxi island)
         (= (distance quay island) 9) (= (distance island quay) 4)
         (= (distance quay reef) 2) (= (distance reef island) 3))
  (:goal (and (at van island) (at taxi quay)))
  (:metric minimize (total-cost)))
