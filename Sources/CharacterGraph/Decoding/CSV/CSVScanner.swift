import CharacterGraphSupport

/// Splits text into rows and cells, as RFC 4180 describes.
///
///     Ann,"Ode, Bo","say ""hi"""
///
/// has the cells `Ann`, `Ode, Bo` and `say "hi"`. Beyond the RFC, a line may end in LF, CRLF or CR,
/// spaces may stand around a quoted cell, and a quote inside a bare cell is an ordinary character.
struct CSVScanner {
  private static var quote: UInt8 { UInt8(ascii: "\"") }
  private static var space: UInt8 { UInt8(ascii: " ") }
  private static var tab: UInt8 { UInt8(ascii: "\t") }
  private static var lineFeed: UInt8 { UInt8(ascii: "\n") }
  private static var carriageReturn: UInt8 { UInt8(ascii: "\r") }

  /// A space is any run of spaces and tabs.
  let delimiter: UInt8
  /// Whether a quote is an ordinary character even at the start of a cell.
  var quotesAreText = false
  /// Whether a line that starts with `#` or `%` is a blank row.
  var hasComments = false
  /// The line of the next row.
  var line = 1
  /// Whether a line break inside a cell stays as it is written. Otherwise it becomes LF.
  var keepsLineEnds = false

  /// Reads the row at the start of `text`, and returns its length with its line end.
  ///
  /// - Parameter isFinal: Whether the input ends with `text`.
  /// - Returns: Nil if the row may go on beyond `text`.
  mutating func scanRow(_ text: Bytes, isFinal: Bool, into row: inout CSVRow) throws(CSVFault)
    -> Int?
  {
    row.text.truncate(to: 0)
    row.ends.truncate(to: 0)
    row.line = line
    var line = line
    var offset = -1
    if hasComments, text.first == UInt8(ascii: "#") || text.first == UInt8(ascii: "%") {
      let end = text.firstIndex { $0 == Self.lineFeed || $0 == Self.carriageReturn }
      offset = (end ?? text.count) - 1
    }
    repeat {
      offset = skipSpaces(in: text, from: offset &+ 1)
      if offset < text.count, text[offset] == Self.quote, !quotesAreText {
        guard let end = try scanQuoted(text, from: offset, isFinal: isFinal, &line, &row) else {
          return nil
        }
        offset = end
      } else {
        let start = offset
        while offset < text.count, !endsCell(text[offset]) { offset &+= 1 }
        row.text.append(text.part(start..<offset))
      }
      try Self.endCell(of: &row, isWhole: isFinal || offset < text.count)
    } while offset < text.count && isDelimiter(text[offset])

    // A CR at the very end may be the first half of a CRLF.
    let isOpen = offset == text.count || (offset + 1 == text.count && text[offset] != Self.lineFeed)
    if isOpen, !isFinal { return nil }
    self.line = line + 1
    return offset + Self.lengthOfLineEnd(in: text, at: offset)
  }

  /// Returns the offset of the delimiter or the line end after the cell.
  private func scanQuoted(
    _ text: Bytes, from opening: Int, isFinal: Bool, _ line: inout Int, _ row: inout CSVRow
  ) throws(CSVFault) -> Int? {
    let firstLine = line
    var offset = opening + 1
    while offset < text.count {
      let byte = text[offset]
      if byte == Self.quote {
        guard offset + 1 < text.count, text[offset + 1] == Self.quote else {
          if line > firstLine, delimiter == Self.tab, text[opening..<offset].contains(Self.tab) {
            throw CSVFault(.quoteAroundRows, line: firstLine)
          }
          let end = delimiter == Self.space ? offset + 1 : skipSpaces(in: text, from: offset + 1)
          guard end < text.count, !endsCell(text[end]) else { return end }
          // A quote that was never closed runs on to the next cell that has one.
          throw CSVFault(line == firstLine ? .textAfterQuote : .unclosedQuote, line: firstLine)
        }
        row.text.append(byte)
        offset += 2
      } else if case let length = Self.lengthOfLineEnd(in: text, at: offset), length > 0 {
        row.text.append(keepsLineEnds ? text.part(offset..<offset + length) : Bytes("\n"))
        (offset, line) = (offset + length, line + 1)
      } else {
        row.text.append(byte)
        offset += 1
      }
    }
    if isFinal { throw CSVFault(.unclosedQuote, line: firstLine) }
    return nil
  }

  /// - Parameter isWhole: False if the text ends in the cell, perhaps in the middle of a scalar.
  @inline(__always)
  private static func endCell(of row: inout CSVRow, isWhole: Bool) throws(CSVFault) {
    guard row.count < CSVLimits.columns else { throw CSVFault(.tooManyColumns, line: row.line) }
    let cell = row.text.bytes.part((row.count == 0 ? 0 : row.ends[row.count &- 1])..<row.text.count)
    guard cell.allSatisfy({ $0 < 0x80 }) || !isWhole || isValidUTF8(cell) else {
      throw CSVFault(.invalidUTF8, line: row.line)
    }
    row.ends.append(row.text.count)
  }

  private static func isValidUTF8(_ text: Bytes) -> Bool {
    !transcode(text.buffer.makeIterator(), from: UTF8.self, to: UTF8.self, stoppingOnError: true) {
      _ in
    }
  }

  @inline(__always)
  private func endsCell(_ byte: UInt8) -> Bool {
    isDelimiter(byte) || byte == Self.lineFeed || byte == Self.carriageReturn
  }

  @inline(__always)
  private func isDelimiter(_ byte: UInt8) -> Bool {
    byte == delimiter || (byte == Self.tab && delimiter == Self.space)
  }

  @inline(__always)
  private func skipSpaces(in text: Bytes, from start: Int) -> Int {
    var offset = start
    while offset < text.count,
      text[offset] == Self.space || (text[offset] == Self.tab && delimiter == Self.space)
    { offset &+= 1 }
    return offset
  }

  @inline(__always)
  private static func lengthOfLineEnd(in text: Bytes, at offset: Int) -> Int {
    guard offset < text.count else { return 0 }
    guard text[offset] == carriageReturn else { return text[offset] == lineFeed ? 1 : 0 }
    return offset + 1 < text.count && text[offset + 1] == lineFeed ? 2 : 1
  }
}

extension CSVScanner {
  init(_ table: Mapping.Table) {
    self.init(
      delimiter: table.delimiter.utf8.first ?? UInt8(ascii: ","),
      quotesAreText: table.quotesAreText, hasComments: table.hasComments)
  }
}
