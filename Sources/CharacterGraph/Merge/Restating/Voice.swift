/// Whose word an import is: its source, and the stored input that each of its own inputs is.
struct Voice {
  let source: SourceKey
  private(set) var inputs: [InputKey] = []
  /// Those that the source had before.
  let known: Set<InputKey>

  init(_ source: SourceKey, inputs wanted: [SourceTable.Input], in table: inout SourceTable) {
    self.source = source
    let stored = table.inputs
    // The pages of an address are all one input.
    for (index, input) in wanted.enumerated() {
      inputs.append(
        index > 0 && input == wanted[index - 1] ? inputs[index - 1] : table.input(for: input))
    }
    known = Set(inputs.filter { stored[$0] != nil })
  }

  func input(_ index: UInt32) -> InputKey {
    Int(index) < inputs.count ? inputs[Int(index)] : .nobody
  }
}
