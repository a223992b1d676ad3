import CharacterGraphSupport
import StreamingJSON
import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct CSVReaderTests {
  /// The header's cells, then each row's line and cells. `a`, `b` and `id` are known columns.
  private func table(_ bytes: [UInt8], step: Int = 4096, rowLimit: Int = 1000) throws -> [[String]]
  {
    func source() -> ByteSource {
      var rest = bytes[...]
      return { buffer in
        let part = rest.prefix(buffer.count)
        buffer.copyBytes(from: part)
        rest = rest.dropFirst(part.count)
        return part.count
      }
    }
    let guesser = TableGuesser(ImportOptions(name: ["a", "b"]))
    let table = try guesser.table(of: source(), isWhole: true)
    var reader = CSVReader(table, chunkSize: step, rowLimit: rowLimit, source: source())
    guard try reader.readHeader(of: table) else { return [] }
    var rows = [Array(reader.names.reversed().drop { $0.hasPrefix("column") }.reversed())]
    while try reader.next() { rows.append(["\(reader.row.line)"] + reader.row.cells) }
    return rows
  }

  private func table(_ text: String) throws -> [[String]] { try table(Array(text.utf8)) }

  @Test(arguments: [
    "a,b\nAnn,\"Ode, Bo\"\n", "a,b\r\nAnn,\"Ode, Bo\"\r\n", "a,b\rAnn,\"Ode, Bo\"",
    "\u{FEFF}\"a\",\"b\"\nAnn , \"Ode, Bo\" \n", "a;b\nAnn;Ode, Bo", "a\tb\nAnn\tOde, Bo",
    "a|b\nAnn|Ode, Bo", "sep=:\na:b\nAnn:Ode, Bo", "a,b,,\n,,,\n\nAnn,\"Ode, Bo\",,,,\n,\n",
    "Cast, in order\nSaved,today\n\na;b\nAnn;Ode, Bo", "# a, b\nAnn,\"Ode, Bo\"",
    "a,b\n\u{FEFF}a,b\nAnn,\"Ode, Bo\"\na,b\n",
  ])
  func oneTableSavedInManyWays(text: String) throws {
    let rows = try table(text)
    #expect(rows.first == ["a", "b"])
    #expect(rows.dropFirst().map { Array($0.dropFirst()) } == [["Ann", "Ode, Bo"]])
  }

  @Test func rowsKnowTheirLines() throws {
    #expect(
      try table("title\r\n\r\na,b\r\n\"x\r\n\"\"y\"\"\",6'2\"\r\n\r\nz\r\n")
        == [["a", "b"], ["4", "x\n\"y\"", "6'2\""], ["7", "z"]])
  }

  @Test func oneColumnAndUnnamedColumns() throws {
    #expect(try table("Cast\nid\n7\n") == [["id"], ["3", "7"]])
    #expect(try table(",id\n0,7\n") == [["column 1", "id"], ["2", "0", "7"]])
    #expect(try table("id\nid,x\n7,8\n") == [["id", "x"], ["3", "7", "8"]])
    #expect(try table(" \n\n") == [])
  }

  @Test func utf16IsRead() throws {
    let bytes = "\u{FEFF}a\tb\nZoë\t😀".utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
    #expect(try table(bytes, step: 3) == [["a", "b"], ["2", "Zoë", "😀"]])
  }

  @Test(arguments: [
    ("a,b\nx,y\n\"c,d\ne,f\n", CSVFault(.unclosedQuote, line: 3)),
    ("a,b\n\"c,d\ne,\"f\"\n", CSVFault(.unclosedQuote, line: 2)),
    ("a,b\n\"Big\" Jim,y\n", CSVFault(.textAfterQuote, line: 2)),
    ("a,b\nx,y\n```\n", CSVFault(.codeFence, line: 3)),
    ("a,b,\nx,Ode, Bo\n", CSVFault(.tooManyCells(3, columns: 2), line: 2)),
    ("ann,bo\ncy,di\n", CSVFault(.noHeader(["ann", "bo"]), line: 1)),
    ("\na,b,a\n", CSVFault(.repeatedColumn("a"), line: 2)),
    ("a,b\n\"" + String(repeating: "x\n", count: 600), CSVFault(.rowTooLarge, line: 2)),
    ("a,b" + String(repeating: ",", count: 17_000), CSVFault(.tooManyColumns, line: 1)),
  ])
  func faultsHaveTheirLine(text: String, fault: CSVFault) {
    #expect(throws: fault) { try table(text) }
  }

  @Test func textThatIsNotUTF8IsRefused() {
    #expect(throws: CSVFault(.invalidUTF8, line: 2)) { try table(Array("a,b\nZo".utf8) + [0xEB]) }
    #expect(throws: CSVFault(.invalidUTF8, line: 1)) { try table([0xEB] + Array(",a,b".utf8)) }
  }

  @Test(arguments: 0..<20)
  func whatIsWrittenIsReadWhereverTheTextIsCut(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let cells = (0..<random.number(1...5)).map { _ in
      let inside = (0..<random.number(0...4)).map { _ in random.pick(["é", ",", "\"", "\n", " "]) }
      return "<" + inside.joined() + ">"
    }
    let written = cells.map { cell in
      let needsQuotes = cell.contains { ",\n".contains($0) } || random.chance(0.5)
      return needsQuotes ? "\"" + cell.replacingScalars { $0 == "\"" ? "\"\"" : nil } + "\"" : cell
    }
    let line = written.joined(separator: ",") + random.pick(["\n", "\r\n", "\r"])
    try (line + "next").withBytes { text in
      for cut in 0...text.count {
        var scanner = CSVScanner(delimiter: UInt8(ascii: ","))
        var row = CSVRow()
        let length = try scanner.scanRow(text.part(0..<cut), isFinal: false, into: &row)
        guard length != nil || cut > line.utf8.count else { continue }
        let found = row.cells
        #expect(length == line.utf8.count && found == cells)
      }
    }
  }
}
