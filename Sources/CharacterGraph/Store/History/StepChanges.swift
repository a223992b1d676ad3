import CharacterGraphSQLite
import CharacterGraphSupport

/// Works out what a step did to the graph, by comparing each of its nodes before and after it.
struct StepChanges {
  private let history: HistoryReader
  private let images: ImageReader
  private let relations: [Int: String]
  /// This step and each later one, with the last key that was in use before it.
  private let steps: [(number: Int, lastOldKey: NodeKey)]

  init(of step: HistoryStep, in snapshot: Snapshot) throws {
    history = snapshot.history
    images = try ImageReader(snapshot.connection)
    relations = try snapshot.relations.namesByKey()
    steps = try history.steps().reversed().filter { $0.number >= step.number }.map {
      ($0.number, try snapshot.history.lastOldKey(of: $0.number))
    }
  }

  /// By node, in order of first appearance, for as long as `body` returns true.
  ///
  /// - Parameter isWanted: Chooses the nodes, by their keys.
  func forEachChange(
    of isWanted: (NodeKey) -> Bool = { _ in true }, _ body: (GraphChange) throws -> Bool
  ) throws {
    let (step, lastOldKey) = steps[0]
    let lastNewKey = try history.lastOldKey(of: step + 1)
    for keys in [
      AnySequence(try history.keys(in: step)),
      AnySequence(stride(from: lastOldKey + 1, through: lastNewKey, by: 1)),
    ] {
      for key in keys where isWanted(key) {
        try history.cancellation.check()
        guard try compare(image(of: key, since: 0), with: image(of: key, since: 1), body) else {
          return
        }
      }
    }
  }

  /// Each shown node of the step as it was before it, or as it was after it.
  func forEachImage(before isBefore: Bool, _ body: (NodeImage) throws -> Void) throws {
    let (step, lastOldKey) = steps[0]
    let new =
      isBefore
      ? []
      : Array(stride(from: lastOldKey + 1, through: try history.lastOldKey(of: step + 1), by: 1))
    for key in try history.keys(in: step) + new {
      if let image = try image(of: key, since: isBefore ? 0 : 1), image.isShown {
        try body(image)
      }
    }
  }

  /// The node as it was before the step at this index, which after the latest is as it is now.
  func image(of key: NodeKey, since index: Int) throws -> NodeImage? {
    for (number, lastOldKey) in steps.dropFirst(index) {
      guard key <= lastOldKey else { return nil }
      if let image = try history.image(of: key, before: number) { return image }
    }
    return try images.image(of: key)
  }

  /// As `image(of:since:)`, without reading the lists of a node that is as it was.
  private func character(_ key: NodeKey, since index: Int) throws -> GraphCharacter {
    for (number, _) in steps.dropFirst(index) {
      if let image = try history.image(of: key, before: number) { return image.character }
    }
    return try CharacterReader(connection: history.connection).character(key: key)
  }

  private func compare(
    _ old: NodeImage?, with new: NodeImage?, _ body: (GraphChange) throws -> Bool
  ) throws -> Bool {
    guard let node = (new?.isShown == true ? new : old?.isShown == true ? old : nil)?.character
    else {
      return true
    }
    var changes: [GraphChange]
    if let old, let new, let before = old.shown, let after = new.shown {
      let names = ["id", "kind", "name", "avatar", "studios"]
      let values = try [(old, before), (new, after)].map { image, shown in
        let studios = try shown[StatedList.studios].items.map {
          try StudioReader(connection: history.connection).name(of: $0.target)
        }
        return try [
          image.dossier.id.json.jsonText, image.dossier.kind.name.jsonText,
          shown.fields.value(of: .name),
          shown.fields.value(of: .avatar), studios.jsonText,
        ]
      }
      let members = try [before, after].map { try Members($0.fields.attributes) }
      let keys = members.flatMap { $0.all.map(\.key) }.withoutRepeats()
      let fields =
        names.indices.map { (names[$0], values[0][$0], values[1][$0]) }
        + keys.map { ($0.string, members[0][$0], members[1][$0]) }
      changes = fields.filter { $1.map(ExactText.init) != $2.map(ExactText.init) }.map {
        GraphChange(of: $0, from: $1, to: $2, in: node)
      }
    } else {
      changes = [GraphChange(new?.isShown == true ? .added : .removed, node)]
    }
    guard try changes.allSatisfy(body) else { return false }
    let lists = (old?.shown?.lists ?? []) + (new?.shown?.lists ?? [])
    return try Set(lists.filter { !$0.isStudios }.map(\.relation)).sorted().allSatisfy {
      try compare(
        old?.shown?[$0] ?? StatedList(relation: $0),
        with: new?.shown?[$0] ?? StatedList(relation: $0), of: node, body)
    }
  }

  private func compare(
    _ old: StatedList, with new: StatedList, of node: GraphCharacter,
    _ body: (GraphChange) throws -> Bool
  ) throws -> Bool {
    guard old.items != new.items || old.links != new.links else { return true }
    /// One link's attributes, or a list of those of several.
    func attributes(_ links: [Edge]?) -> String? {
      guard let links, links.count > 1 else { return links?.first?.attributes?.string }
      return links.map { RawJSON($0.attributes?.string ?? "{}") }.jsonText
    }
    let (before, after) = (old.linksByTarget, new.linksByTarget)
    let targets = (old.items + old.links + new.items + new.links).map(\.target).withoutRepeats()
    return try targets.allSatisfy { target in
      let (was, now) = (before[target], after[target])
      guard was == nil || now == nil || attributes(was) != attributes(now) else { return true }
      var change = GraphChange(
        was == nil ? .added : now == nil ? .removed : .changed, node, old: attributes(was),
        new: attributes(now))
      let other = try character(target, since: now == nil ? 0 : 1)
      (change.relation, change.other, change.otherName) = (
        relations[new.relation], other.id, other.name
      )
      return try body(change)
    }
  }
}
