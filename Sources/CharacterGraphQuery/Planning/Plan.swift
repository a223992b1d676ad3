/// Steps that each take the rows of the one before, starting from a single empty row.
struct Plan {
  struct Column {
    let name: String
    let slot: Int
  }

  var steps: [Step] = []
  var columns: [Column] = []
}

enum Step {
  /// Every node of a kind, or for nil of any.
  case scan(into: Int, kind: Int?)
  case seek(Seek)
  /// Each end of a link that is known already.
  case ends(ofLink: Int, into: Int)
  case follow(Traversal)
  case path(NamedPath)
  case filter([Condition])
  /// The rows of the steps, or else one row with null in the slots that they fill.
  case optional([Step], fills: Range<Int>)
  case unwind(Term, into: Int)
  case assign(Int, Term)
  case group(Grouping)
  case distinct([Int])
  case sort(Sorting)
  case page(skip: Int, limit: Int?)
  case union([[Step]])
}

/// Finds nodes by an index. It may find too many, so its condition is tested as well.
struct Seek {
  let slot: Int
  let key: IndexedKey
  /// A list of the values that are looked for.
  let values: Term
}

/// A hop, turned so that it starts at a node that is known.
struct Traversal {
  /// What every link, or every node, on the way must be like.
  struct Guard {
    let isOnNodes: Bool
    /// Where `term` expects the link or the node.
    let slot: Int
    let term: Term
    let wanted: Bool
  }

  var hop: Hop
  /// Whether it runs from right to left, against the order in which its links are listed.
  var isReversed = false
  /// Whether the far end is known too.
  var isClosing = false
  /// Slots with links that this match has used already.
  var avoids: [Int] = []
  /// Whether anything reads the links that it took.
  var keepsLinks = true
  /// Whether each far end is wanted only once, however many ways lead there.
  var wantsEndsOnly = false
  var guards: [Guard] = []
  /// For a shortest path: it is the shortest of those that meet the conditions.
  var path: NamedPath?
  var conditions: [Condition] = []
}

struct Grouping {
  var keys: [(slot: Int, term: Term)] = []
  var aggregates: [(slot: Int, aggregate: Aggregate)] = []
}

struct Aggregate {
  let function: AggregateFunction
  let arguments: [Term]
  let isDistinct: Bool
  let span: Span
}

struct Sorting {
  struct Key {
    let term: Term
    let isDescending: Bool
    let text: String
  }

  let keys: [Key]
  /// What later steps read.
  let slots: [Int]
  /// How many rows are wanted, if not all.
  let best: Int?
}
