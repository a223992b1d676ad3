import CharacterGraph
import Dispatch
import Foundation
import StreamingJSON

/// Any text is answered, or refused as a faulty query, or stops when it is cancelled.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafeRawPointer, _ count: Int) -> CInt {
  let text = String(decoding: UnsafeRawBufferPointer(start: start, count: count), as: UTF8.self)
  let done = DispatchSemaphore(value: 0)
  let task = Task {
    defer { done.signal() }
    do {
      _ = try await store.value.read {
        try $0.rows(
          JSONValue.self, matching: text, parameters: ["x": [1, "a", [2.5]] as JSONValue])
      }
    } catch let error as GraphError {
      precondition(error.code == .invalidArgument, "\(error)")
    } catch {
      precondition(error is CancellationError, "\(error)")
    }
  }
  if done.wait(timeout: .now() + .milliseconds(200)) == .timedOut {
    task.cancel()
    done.wait()
  }
  return 0
}

private let store = Task {
  let store = try CharacterStore.inMemory()
  let people = """
    [{"id":1,"name":"Ann","age":34,"tags":["a",2],"friends":[1,2,3]},
     {"id":2,"name":"Bo","age":1.5,"friends":[1],"enemies":[3]}, {"id":3,"age":"x"}]
    """
  try await store.importJSON(Data(people.utf8))
  return store
}
