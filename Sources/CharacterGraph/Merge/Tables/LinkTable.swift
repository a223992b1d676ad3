import CharacterGraphSupport

/// An import's edge rows and graph links, in their order.
struct LinkTable: ~Copyable {
  struct Link: BitwiseCopyable {
    var source: NodeIndex
    var target: NodeIndex
    let relation: Int32
    let attributes: TextTable.Index
    /// An index into the import's inputs.
    let input: UInt32
    let isUndirected: Bool
    /// False for a graph document's link.
    let isRow: Bool
  }

  /// What one input has.
  struct Scope {
    var relations: Set<Int> = []
    var isGraph = false
    /// Whether it has every undirected link from both ends, as an adjacency list or a matrix does.
    fileprivate(set) var isSymmetric = false
  }

  private(set) var links = FlatArray<Link>()
  private(set) var scopes: [UInt32: Scope] = [:]
  /// The links that leave each node: twice a link's index, plus 1 for the way back.
  private var halves = FlatArray<UInt32>()
  private var ends = FlatArray<UInt32>()

  @inline(__always)
  mutating func add(_ link: Link) {
    let last = links.elements.last
    if last?.relation != link.relation || last?.input != link.input {
      scopes[link.input, default: Scope()].relations.insert(Int(link.relation))
    }
    links.append(link)
  }

  mutating func noteGraph(in input: UInt32) { scopes[input, default: Scope()].isGraph = true }

  /// Once it is known which nodes are one: sorts the links by the nodes that they leave.
  mutating func group(_ survivors: borrowing Survivors, nodeCount: Int) {
    guard !links.isEmpty else { return }
    for index in links.indices where !survivors.isEmpty {
      (links[index].source, links[index].target) = (
        survivors[links[index].source], survivors[links[index].target]
      )
    }
    findSymmetry()
    let symmetric = Set(scopes.filter(\.value.isSymmetric).keys)
    func hasWayBack(_ link: Link) -> Bool {
      link.isUndirected && link.source != link.target
        && (symmetric.isEmpty || !symmetric.contains(link.input))
    }
    // A counting sort. Each count becomes the start of its node's run and, as that fills, its end.
    ends.append(repeating: 0, count: nodeCount)
    for link in links.elements {
      ends[Int(link.source)] += 1
      if hasWayBack(link) { ends[Int(link.target)] += 1 }
    }
    var total: UInt32 = 0
    for node in ends.indices { (ends[node], total) = (total, total + ends[node]) }
    halves.append(repeating: 0, count: Int(total))
    for (index, link) in links.elements.enumerated() {
      halves[Int(ends[Int(link.source)])] = UInt32(index * 2)
      ends[Int(link.source)] += 1
      guard hasWayBack(link) else { continue }
      halves[Int(ends[Int(link.target)])] = UInt32(index * 2 + 1)
      ends[Int(link.target)] += 1
    }
  }

  /// After `group`: each link that leaves a node, with its far end and its form from there.
  @inline(__always)
  func forEachLink(
    from node: NodeIndex, _ body: (Link, _ target: NodeIndex, Edge.Form) throws -> Void
  ) rethrows {
    for place in places(from: node..<node + 1) {
      let (link, isBack) = (links[Int(halves[place] / 2)], halves[place] % 2 == 1)
      let isSecond =
        isBack
        || (link.isUndirected && link.source > link.target
          && scopes[link.input]?.isSymmetric == true)
      try body(
        link, isBack ? link.source : link.target,
        isSecond ? .wayBack : link.isUndirected ? .undirected : .directed)
    }
  }

  /// After `group`: the targets of the first few links that leave these nodes.
  func appendTargets(from nodes: Range<NodeIndex>, to targets: inout [NodeIndex]) {
    for place in places(from: nodes).prefix(256) {
      targets.append(links[Int(halves[place] / 2)].target)
    }
  }

  /// Where the halves of the links that leave these nodes lie.
  func places(from nodes: Range<NodeIndex>) -> Range<Int> {
    func start(_ node: NodeIndex) -> Int {
      node == 0 || ends.isEmpty ? 0 : Int(ends[Int(node) - 1])
    }
    return start(nodes.lowerBound)..<start(nodes.upperBound)
  }

  /// An input is symmetric if its links, turned round, have the same sum of hashes.
  private mutating func findSymmetry() {
    func hash(_ link: Link, _ from: NodeIndex, _ to: NodeIndex) -> UInt64 {
      let details = UInt64(link.attributes) << 32 | UInt64(UInt32(link.relation))
      return Digest.mix(Digest.mix(1, UInt64(from) << 32 | UInt64(to)), details)
    }
    var differences: [UInt32: UInt64] = [:]
    for link in links.elements where link.isUndirected && link.source != link.target {
      differences[link.input, default: 0] &+=
        hash(link, link.source, link.target) &- hash(link, link.target, link.source)
    }
    for (input, difference) in differences { scopes[input]?.isSymmetric = difference == 0 }
  }
}
