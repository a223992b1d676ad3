import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A list's items and links as rows of `link`: one for each target, in order of target.
struct EdgePairs: ~Copyable {
  typealias Row = (target: NodeKey, position: Int, attributes: ExactText?, origin: Int?)

  /// A list is normalized, so a pair's links stand together.
  struct Pair: BitwiseCopyable {
    let target: NodeKey
    var position: Int32
    /// An index into the items, or -1.
    let item: Int32
    var firstLink: Int32 = 0
    var linkCount: Int32 = 0
  }

  private var pairs = FlatArray<Pair>()

  var indices: Range<Int> { pairs.indices }
  var isEmpty: Bool { pairs.isEmpty }

  mutating func read(_ list: StatedList) {
    pairs.truncate(to: 0)
    for index in list.items.indices {
      pairs.append(
        Pair(target: list.items[index].target, position: Int32(index), item: Int32(index)))
    }
    // Those links whose pair is an item come first, and in the order of the items.
    var (item, last) = (0, -1)
    for index in list.links.indices {
      let target = list.links[index].target
      if last < 0 || pairs[last].target != target {
        while item < list.items.count, pairs[item].target != target { item += 1 }
        last = item < list.items.count ? item : pairs.count
        if last == pairs.count {
          pairs.append(Pair(target: target, position: Int32(last), item: -1))
        }
        pairs[last].firstLink = Int32(index)
      }
      pairs[last].linkCount += 1
    }
    var elements = pairs.elements
    elements.sort { $0.target < $1.target }
  }

  /// It has the attributes of its first link that has any, or else its item's.
  @inline(__always)
  func row(_ index: Int, of list: StatedList) throws -> Row {
    let pair = pairs[index]
    guard pair.linkCount + (pair.item < 0 ? 0 : 1) > 1 else {
      let edge = pair.item < 0 ? list.links[Int(pair.firstLink)] : list.items[Int(pair.item)]
      return (pair.target, Int(pair.position), edge.attributes, edge.origin)
    }
    let links = list.links[Int(pair.firstLink)..<Int(pair.firstLink + pair.linkCount)]
    var attributes =
      links.lazy.compactMap(\.attributes).first
      ?? (pair.item < 0 ? nil : list.items[Int(pair.item)].attributes)
    if let key = list.sumKey, links.count > 1 {
      attributes = try Self.summing(key, over: links, in: attributes)
    }
    return (pair.target, Int(pair.position), attributes, 0)
  }

  /// All that states a pair: its item, and then its links.
  func edges(_ index: Int, of list: StatedList) -> [Edge] {
    let pair = pairs[index]
    return (pair.item < 0 ? [] : [list.items[Int(pair.item)]])
      + list.links[Int(pair.firstLink)..<Int(pair.firstLink + pair.linkCount)]
  }

  private static func summing(
    _ key: String, over links: ArraySlice<Edge>, in attributes: ExactText?
  ) throws -> ExactText? {
    let amounts = try links.compactMap { link in
      try Members(link.attributes).all.first {
        $0.key.string.loose == key.loose && Double($0.value) != nil
      }
    }
    guard let spelling = amounts.first?.key else { return attributes }
    let sum = try amounts.reduce(Decimal()) { sum, amount in
      guard let more = Decimal(string: amount.value), (sum + more).isFinite else {
        throw GraphError(
          .invalidInput, "\(Wording.clipped(amount.value)) is too large or too small to add up",
          advice: "Leave out \(.sum).")
      }
      return sum + more
    }
    var members = try Members(attributes)
    members[spelling] = "\(sum)"
    return members.text
  }
}
