import CharacterGraphSupport
import StreamingJSON

/// The walker's key plans, laid out so that the usual object costs a comparison of its keys with
/// the last one's, and no reference counting.
struct PlanTable: ~Copyable {
  /// The parts of a `KeyPlan` that every object needs. Members are -1 when there is none.
  struct Brief: BitwiseCopyable {
    /// Where the whole plan is.
    let index: Int
    let id: Int
    let name: Int
    /// Where the avatar candidates, and the attribute candidates, are in `members`.
    let avatars: Stretch
    let kept: Stretch
    let idIsURL: Bool
    /// Whether it has anything that needs the whole plan.
    let hasUnusualFields: Bool
    let hasLists: Bool
    /// Whether it may give its own address or type.
    let hasSigns: Bool
    fileprivate let signature: Stretch
  }

  /// A range that is plain data.
  struct Stretch: BitwiseCopyable {
    let start: Int
    let end: Int

    var range: Range<Int> { start..<end }
  }

  private var planner: KeyPlanner
  private var plans: [KeyPlan] = []
  private var briefs: [ObjectIdentifier: Brief] = [:]
  private var signatures = FlatArray<UInt8>()
  private var members = FlatArray<Int>()
  /// The last plans used for a record and for a mention.
  private var recent = FlatArray<Brief?>(repeating: nil, count: 2)
  /// The tape index of each member's value in the object that was last planned.
  private var values = FlatArray<Int>()

  init(_ vocabulary: Vocabulary) { planner = KeyPlanner(vocabulary) }

  subscript(brief: Brief) -> KeyPlan { plans[brief.index] }

  @inline(__always)
  func member(at place: Int) -> Int { members[place] }

  /// A member's value, in the object that was last planned.
  @inline(__always)
  func value(_ member: Int, of object: JSONNode) -> JSONNode { object.node(at: values[member]) }

  /// `isNew` is true the first time that a plan is used.
  @inline(__always)
  mutating func plan(for object: JSONNode, isRecord: Bool) -> (brief: Brief, isNew: Bool) {
    let slot = isRecord ? 0 : 1
    let last = recent[slot]
    let expected = last.map { signatures.bytes.part($0.signature.range) } ?? Bytes("")
    var matched = 0
    var isSame = true
    values.truncate(to: 0)
    for (key, value) in object.members {
      values.append(value.index)
      let end = matched &+ key.source.count
      isSame = isSame && end <= expected.count && expected.part(matched..<end) == key.source
      matched = end
    }
    if isSame, matched == expected.count, let last { return (last, false) }
    let found = lookUp(object)
    recent[slot] = found.brief
    return found
  }

  /// Bounds the table's memory. No `Brief` may be in use.
  mutating func forgetIfFull() {
    if signatures.count > 1 << 20 { self = PlanTable(planner.vocabulary) }
  }

  private mutating func lookUp(_ object: JSONNode) -> (brief: Brief, isNew: Bool) {
    let entry = planner.entry(for: object)
    let plan = entry.plan
    if let brief = briefs[ObjectIdentifier(plan)] { return (brief, false) }
    let start = signatures.count
    entry.signature.withBytes { signatures.append($0) }
    let brief = Brief(
      index: plans.count, id: plan.id ?? -1, name: plan.name ?? -1, avatars: add(plan.avatars),
      kept: add(plan.kept), idIsURL: plan.idIsURL,
      hasUnusualFields: plan.followsPaths || !plan.standIns.isEmpty || !plan.duplicates.isEmpty
        || !plan.otherIDs.isEmpty || !plan.otherNames.isEmpty || plan.mayBeErrorPage,
      hasLists: plan.followsPaths || !plan.lists.isEmpty || !plan.studios.isEmpty
        || !plan.numberedLists.isEmpty || !plan.keptFields.isEmpty || !plan.edgeAttributes.isEmpty,
      hasSigns: !plan.addresses.isEmpty || plan.type != nil,
      signature: .init(start: start, end: signatures.count))
    plans.append(plan)
    briefs[ObjectIdentifier(plan)] = brief
    return (brief, true)
  }

  private mutating func add(_ list: [Int]) -> Stretch {
    let start = members.count
    for member in list { members.append(member) }
    return .init(start: start, end: members.count)
  }
}
