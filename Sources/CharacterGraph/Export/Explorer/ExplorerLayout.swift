import CharacterGraphAlgorithms

/// Asks Graphviz where the explorer's nodes go, and reads its answer.
struct ExplorerLayout {
  /// Two nodes or two communities, the lesser first.
  private typealias Pair = SIMD2<Int>

  /// Up to here stress majorization, which is the clearest but cubic, takes a second or so.
  private static let mostForNeato = 600

  private let scene: Scene
  private let pairs: [Pair]
  /// The nodes that have an edge to another, in order. The rest would tell Graphviz nothing.
  private let joined: [Int]

  init(scene: Scene) {
    self.scene = scene
    var seen: Set<Pair> = []
    pairs = scene.edges.map { Pair(min($0.source, $0.target), max($0.source, $0.target)) }
      .filter { $0.x != $0.y && seen.insert($0).inserted }
    joined = Set(pairs.map(\.x)).union(pairs.map(\.y)).sorted()
  }

  var dot: String {
    if let generations = Generations(of: scene) {
      // A node is as wide as a name, so that a row has room for all its labels.
      let header = [
        "digraph layout {", "graph [layout=dot, ranksep=0.9, pack=50, splines=none];",
        "node [shape=box, width=1.2, fixedsize=true];",
      ]
      let lines = scene.edges.filter { $0.source != $0.target }.map(generations.ends).map {
        "\($0.tail) -> \($0.head) [minlen=\($0.rows)];"
      }
      return (header + lines + ["}", ""]).joined(separator: "\n")
    }
    let isSmall = joined.count <= Self.mostForNeato
    let header = [
      "graph layout {",
      "graph [layout=\(isSmall ? "neato" : "sfdp"), overlap=true, \(isSmall ? "pack=30" : "pack=2"), splines=none];",
      "node [shape=point, width=0.01];",
    ]
    // Longer lines between communities let each gather. sfdp ignores lengths, so it gets fewer.
    let within = joined.count <= 30 ? 1.5 : 0.9
    let lines = (isSmall ? pairs : backbone).map {
      "\($0.x) -- \($0.y) [len=\(border(at: $0) == nil ? within : 2)];"
    }
    return (header + joined.map { "\($0);" } + lines + ["}", ""]).joined(separator: "\n")
  }

  /// A disc for every node, from Graphviz's plain format: lines of `node NAME X Y …`, in inches.
  func discs(in plain: String) throws -> [Disc] {
    var found: [Int: SIMD2<Double>] = [:]
    for line in plain.utf8.split(separator: UInt8(ascii: "\n"))
    where line.starts(with: "node ".utf8) {
      let numbers = line.split(separator: UInt8(ascii: " ")).dropFirst().prefix(3)
        .compactMap { Double(String(decoding: $0, as: UTF8.self)) }.filter { $0.magnitude < 1e6 }
      guard numbers.count == 3, let node = Int(exactly: numbers[0]) else { continue }
      found[node] = SIMD2(numbers[1], -numbers[2]) * 72
    }
    guard found.keys.sorted() == joined else {
      throw GraphError(.invalidInput, "the layout is not what dot -Tplain prints for this page")
    }
    var discs = scene.nodes.enumerated().map {
      Disc(center: found[$0] ?? .zero, radius: (50 + 210 * $1.prominence).rounded() / 10)
    }
    let alone = discs.indices.filter { found[$0] == nil }
    let arranged = Arrangement(
      joined.map { discs[$0] }, alone: alone.map { discs[$0] },
      keepsPlaces: Generations(of: scene) != nil
    ).discs
    for (node, disc) in zip(joined + alone, arranged) { discs[node] = disc }
    return discs
  }

  /// The communities of a pair, unless it lies within one.
  private func border(at pair: Pair) -> Pair? {
    let (first, second) = (scene.nodes[pair.x].community ?? -1, scene.nodes[pair.y].community ?? -1)
    return first == second ? nil : Pair(min(first, second), max(first, second))
  }

  /// The pairs within communities, and of the others enough to keep neighbours near and all that
  /// is connected in one piece.
  private var backbone: [Pair] {
    let crossing = Dictionary(grouping: pairs, by: border)
    let borders = crossing.compactMap { border, pairs in border.map { (ends: $0, pairs: pairs) } }
      .sorted { ($1.pairs.count, $0.ends.x, $0.ends.y) < ($0.pairs.count, $1.ends.x, $1.ends.y) }
    var kept = crossing[nil] ?? []
    var uses: [Int: Int] = [:]
    for (ends, pairs) in borders where min(uses[ends.x] ?? 0, uses[ends.y] ?? 0) < 3 {
      kept += stride(from: 0, to: pairs.count, by: 8).map { pairs[$0] }
      for end in [ends.x, ends.y] { uses[end, default: 0] += 1 }
    }
    var pieces = DisjointSets(count: scene.nodes.count)
    for pair in kept { pieces.join(pair.x, pair.y) }
    return kept + borders.flatMap(\.pairs).filter { pieces.join($0.x, $0.y) }
  }
}
