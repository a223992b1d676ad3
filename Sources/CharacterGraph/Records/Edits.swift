/// What was done by hand to one node. It lies above all that the sources say.
///
/// An edit that is not pinned lasts until an import states what it is about.
struct Edits: Equatable {
  struct Value: Equatable {
    /// Nil takes the field away.
    var json: String?
    var isPinned = true
  }

  struct Link: Equatable {
    var relation: Int
    var edge: Edge
    /// False keeps the edge away.
    var isLinked = true
    var isPinned = true
  }

  struct Merge: Equatable {
    var keeper: NodeKey
    /// Of the nodes in one keeper, the earlier gives a field first.
    var order = 0
    var isPinned = true
  }

  var fields: [NodeField: Value] = [:]
  var links: [Link] = []
  /// They are never pinned.
  var studios: [Int]?
  /// A node that is merged into another has no other edits: its keeper has them.
  var merge: Merge?
  var isRemoved = false

  var isEmpty: Bool {
    fields.isEmpty && links.isEmpty && studios == nil && merge == nil && !isRemoved
  }

  /// Whether the node stays in the graph when no source has it.
  var keepsNode: Bool {
    fields.values.contains(where: \.isPinned) || links.contains { $0.isPinned && $0.isLinked }
  }

  var hasPins: Bool {
    isRemoved || merge?.isPinned == true || keepsNode || links.contains(where: \.isPinned)
  }

  /// An object comes before the fields inside it.
  var orderedFields: [(key: NodeField, value: Value)] { fields.sorted { $0.key < $1.key } }

  /// Each replaces the edits of the fields inside it. Only a pin replaces a pin.
  mutating func set(_ values: [(field: NodeField, json: String?)], pinned: Bool) {
    let changed = Set(values.map(\.field))
    fields = fields.filter { field, value in
      (value.isPinned && !pinned) || !field.withOuterFields.contains(where: changed.contains)
    }
    for (field, json) in values
    where pinned || !field.withOuterFields.contains(where: { fields[$0]?.isPinned == true }) {
      fields[field] = Value(json: json, isPinned: pinned)
    }
  }

  /// Takes those of the other's fields and links that are about something new.
  mutating func adopt(_ other: Edits) {
    fields.merge(other.fields) { own, other in own.isPinned || !other.isPinned ? own : other }
    let taken = Set(links.map { [$0.relation, $0.edge.target] })
    links += other.links.filter { !taken.contains([$0.relation, $0.edge.target]) }
    studios = studios ?? other.studios
  }
}
