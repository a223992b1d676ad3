import Foundation
import StreamingJSON

/// Any input may be refused. A trap, or two ways of reading it that disagree, is a finding.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafeRawPointer, _ count: Int) -> CInt {
  let data = Data(bytes: start, count: count)
  let value = try? StreamingJSONDecoder().decode(JSONValue.self, from: data)
  checkSyntax(data, relaxed: value)
  checkStreaming(data, whole: value)
  if value != nil { checkTypes(data) }
  return 0
}

private func checkSyntax(_ data: Data, relaxed: JSONValue?) {
  let strict = StreamingJSONDecoder()
  strict.syntax = .strict
  do {
    let value = try strict.decode(JSONValue.self, from: data)
    precondition(value == relaxed, "relaxed syntax reads strict JSON differently")
    precondition(
      (try? JSONDecoder().decode(Attempt<Bool>.self, from: data)) != nil || data.contains(0),
      "Foundation refuses it")
  } catch {
    precondition((error as? DecodingError)?.jsonLocation != nil, "an error has no place")
  }
  if let relaxed {
    let again = try? strict.decode(JSONValue.self, from: Data(relaxed.json.utf8))
    precondition(again == relaxed, "a value does not survive being written")
  }
}
