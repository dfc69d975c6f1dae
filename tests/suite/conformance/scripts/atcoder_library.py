import random
from atcoder.dsu import DSU
from atcoder.fenwicktree import FenwickTree
from atcoder.lazysegtree import LazySegTree
from atcoder import segtree
import atcoder.maxflow
from atcoder.scc import SCCGraph
random.seed(2)
for n in (2, 7, 8, 13):
    sets, sums, graph, network = DSU(n), FenwickTree(n), SCCGraph(n), atcoder.maxflow.MFGraph(n)
    texts, least = segtree.SegTree(lambda a, b: a + b, "", list("abcdefghijklm"[:n])), segtree.SegTree(min, 99, n)
    lazy = LazySegTree(lambda a, b: (a[0] + b[0], a[1] + b[1]), (0, 0), lambda f, x: (x[0] + f * x[1], x[1]), lambda f, g: f + g, 0, [(1, 1)] * n)
    for turn in range(3 * n):
        a, b = random.randrange(n), random.randrange(n)
        low, high = min(a, b), max(a, b) + turn % 2
        sums.add(a, b), texts.set(a, "xyz"[b % 3]), least.set(b, a), lazy.apply(low, high, a), lazy.apply(b, f=1), network.add_edge(a, b, turn % 5)
        if turn % 2:
            graph.add_edge(a, b)
        print(sets.merge(a, b) if turn % 4 == 0 else sets.size(a), sets.same(a, 0), sums.sum(low, high), texts.prod(low, high), lazy.prod(a, n), lazy.get(b), end=" ")
        print(least.max_right(a, lambda x: x > b), least.min_left(high, lambda x: x > 2), lazy.max_right(a, lambda x: x[0] < 40), lazy.min_left(b, lambda x: x[0] < 40))
    print(sets.groups(), graph.scc(), lazy.all_prod(), network.flow(0, n - 1, 1), network.flow(0, n - 1), network.min_cut(0))
    print([(e.src, e.dst, e.cap, e.flow) for e in network.edges()])
