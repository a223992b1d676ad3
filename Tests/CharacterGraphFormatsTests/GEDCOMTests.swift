import CharacterGraphFormats
import Testing

@Suite struct GEDCOMTests {
  private let sample = """
    0 HEAD
    0 @F1@ FAM
    1 HUSB @I1@
    1 CHIL @I3@
    1 CHIL @VOID@
    1 MARR
    2 DATE 1900
    0 @I1@ INDI
    1 NAME Bo  /Reed/ Jr.
    1 NAME Bob //
    1 BIRT
    2 PLAC Cork
    2 SOUR @S1@
    1 NOTE one
    2 CONC self
    2 CONT two
    0 @I2@ INDI
    1 NAME
    2 GIVN Zoë
    1 FAMS @F1@
    0 @I3@ INDI
    1 DEAT Y
    1 FAMC @F1@
    2 PEDI Adopted
    0 TRLR
    """

  @Test func aFamilyIsTakenFromBothSides() throws {
    #expect(
      try GraphFormat.gedcom.lines(sample) == [
        #"8 {id:I1,attributes:{surname:Reed,other_names:Bob,birth_place:Cork,note:oneself\ntwo,name:Bo Reed Jr.}}"#,
        "17 {id:I2,attributes:{name:Zoë}}", "21 {id:I3,attributes:{death:true}}",
        "25 {source:I1,target:I2,directed:false,relation:spouse,attributes:{marriage_date:1900}},"
          + "{source:I3,target:I1,directed:true,relation:parents,attributes:{pedigree:adopted}},"
          + "{source:I3,target:I2,directed:true,relation:parents,attributes:{pedigree:adopted}}"
          + " omitted:[sources]",
      ])
    try GraphFormat.gedcom.expectSameHoweverSaved(sample)
  }

  @Test(
    arguments: [
      ("ANSEL", [0xA1, 0xE8, 0x65, 0xCF], "Łëß"), ("ANSI", [0xEB, 0x80], "ë€"),
      ("IBMPC", [0x89], "ë"),
      ("ANSI", [0xC3, 0xAB], "ë"), ("UTF-8", [0xC3] + Array("\n2 CONC ".utf8) + [0xAB], "ë"),
    ] as [(String, [UInt8], String)])
  func textIsInTheDeclaredEncoding(encoding: String, bytes: [UInt8], name: String) throws {
    let file =
      Array("0 HEAD\n1 CHAR \(encoding)\n0 @I@ INDI\n1 NAME ".utf8) + bytes + "\n0 TRLR".utf8
    #expect(try GraphFormat.gedcom.lines(file) == ["3 {id:I,attributes:{name:\(name)}}"])
  }

  @Test(arguments: [
    ("0 HEAD\n0 @I@ INDI", 2, "cut off"), ("0 HEAD\n0 INDI\n0 TRLR", 2, "no id"),
    ("0 HEAD\nNAME Ann", 2, "a level and a tag"),
    ("0 @I@ INDI\n0 @I@ INDI\n0 TRLR", 2, "two people"),
  ])
  func aBrokenFileNamesItsLineAndCause(text: String, line: Int, words: String) throws {
    try GraphFormat.gedcom.expectError(in: text, line: line, words)
  }
}
