import CharacterGraph
import Dispatch
import Foundation

/// The input's length picks what goes around it, so that most inputs reach a reader's depths.
private let frames = [
  ("graph [\n", "\n]"), ("graph [ directed 1 node [ id 1 ", " ] edge [ source 1 target 2 ] ]"),
  ("*Vertices 3\n", ""), ("*Vertices 3 1\n1 A\n*Arcs\n", ""), ("*Vertices 2\n*Matrix\n", ""),
  ("0 HEAD\n1 CHAR ANSEL\n0 @I1@ INDI\n1 NAME ", "\n0 TRLR"),
  ("0 HEAD\n0 @I1@ INDI\n1 FAMS @F1@\n0 @F1@ FAM\n1 CHIL @I2@\n", "\n0 TRLR"),
]

/// Any GML, Pajek or GEDCOM file either imports and leaves a sound store, or is refused.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzGraphs(_ start: UnsafeRawPointer, _ count: Int) -> CInt {
  let (before, after) = frames[count % frames.count]
  let file = Data(before.utf8) + Data(bytes: start, count: count) + after.utf8
  let finished = DispatchSemaphore(value: 0)
  Task {
    defer { finished.signal() }
    do {
      let store = try CharacterStore.inMemory()
      try await store.importJSON(file)
      let problems = try await store.check()
      precondition(problems.isEmpty, "\(problems)")
    } catch {
      let code = (error as? GraphError)?.code
      precondition(code != nil && code != .damagedDatabase, "\(error)")
    }
  }
  finished.wait()
  return 0
}
