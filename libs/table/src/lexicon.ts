/** Words that help to read a table. Each is a pattern for a whole word, in any letter case. */
export interface Words {
  total?: string;
  /** Totals too, which unlike `Total` or `Sum` cannot be somebody's name. */
  subtotal?: string;
  statistic?: string;
  /** What a note or a line to sign begins with. */
  note?: string;
  page?: string;
  /** In the title of a column of people's names, and of one that tells people apart. */
  person?: string;
  personalId?: string;
  /** The title of a column of people, who are named by what they do. */
  role?: string;
  /** The title of a column of words that all groups use, such as statuses. */
  category?: string;
  /** The titles in a list of recipients. */
  email?: string;
  password?: string;
  group?: string;
  /** Before a count of the rows, and after one. */
  countLabel?: string;
  countUnit?: string;
  /** Before a number that names something, and counts nothing. */
  reference?: string;
  /** Before an amount that is spelled out. */
  inWords?: string;
  /** What a street's name ends in, or begins with. */
  street?: string;
}

/** A row's shape and its sums are the evidence, and nobody's privacy depends on a word being here. */
export const LEXICON: Record<string, Words> = {
  en: {
    total: '(?:grand|overall)?[ -]?totals?|sum',
    subtotal: '(?:sub|page)[ -]?totals?|(?:carried|brought) forward',
    statistic: 'average|avg|mean|max|min|maximum|minimum|median|count',
    note: 'notes?|source|remarks?|(?:prepared|approved|checked|signed|printed|generated|reviewed) (?:by|on)|signature|end of report',
    page: 'page',
    person: '(?:full ?|employee |staff |student )?name|employee|person|student|member|worker',
    personalId:
      '(?:staff|employee|emp|student|personnel|payroll|member|badge|national)?[ ._]*(?:id|no\\.?|number|code)|e-?mail|ssn',
    category: '(?:\\p{L}+ )?(?:status|state of \\p{L}+|category|type|kind|priority|stage|result|unit|currency|method)',
    role: '(?:\\p{L}+ )?(?:author|rep|agent|driver|teacher|manager|tenant|patient|salesperson|owner|contact|supervisor)',
    street: 'street|st\\.|road|rd\\.?|avenue|ave\\.?|lane|drive|boulevard|blvd\\.?',
    reference:
      'no\\.|n[rº°]|ref|tel|phone|fax|ext|room|suite|box|form|ver|version|rev|revision|page|section|article|iso|abn|acn|bsb|ein|(?:account|invoice|order|policy|phone|vat|tax|registration|company) (?:number|id|code)',
    inWords: 'in words',
    email: '(?:\\p{L}+ )?(?:e-?)?mail(?: ?address)?',
    password: '(?:\\p{L}+ )?(?:pass ?(?:word|code)|pwd?|pin)s?',
    group: 'group|part',
    countLabel: '\\b(?:(?:row|record|line|item|order|employee|customer|result)s|entries|people|staff|(?:head)?count)',
    countUnit: '(?:(?:row|record|line|item|order|employee|customer|result)s?|entries|people|staff)\\b',
  },
  zh: {
    total: '(?:全部|总)?(?:[合总總共累]\\s*[计計]|[汇匯彙]\\s*[总總])',
    subtotal: '(?:本[页頁])?小\\s*[计計]|本[页頁]合\\s*[计計]|[过過]次[页頁]|承前[页頁]',
    statistic: '(?:平均|最[高低大小])[值分数數]?',
    note: '(?:注|[备備][注註]|[说說]明|[制製]表|填表|[审審]核|[复覆]核|[签簽]字|[负負][责責])[人者]?(?=\\s*[:：\\d])',
    page: '[页頁]',
    person: '(?:员工|員工|学生|學生)?姓\\s*名|名字|员工|員工',
    personalId:
      '(?:员?工|員工|[学學]|[职職]工|人员|身份[证證]|[证證]件|[银銀]行卡)[编編]?[号號][码碼]?|身份[证證]|[邮郵]箱',
    category: '\\p{L}{0,4}(?:[状狀][态態]|[类類][别別型]|[结結]果|方式|[优優]先[级級]|[币幣][种種])',
    email: '\\p{L}{0,4}(?:[邮郵]箱|[邮郵]件|[电電][邮郵])(?:地址)?',
    password: '\\p{L}{0,4}(?:密[码碼]|口令)',
    group: '分[组組]|[组組][别別]?',
    street: '[路街道巷](?=\\d+[号號])',
    reference: '[编編单單账帳][号號]|[电電][话話]|[传傳]真|分[机機]|[内內][线線]|[邮郵][编編]|版本',
    countLabel: '[人条笔行户件]数|记录数?',
    countUnit: '[人名位条笔行户项个家份](?!月|工作日|小时)',
  },
  ja: { total: '集計|総\\s*計|総合計', person: '氏\\s*名', personalId: '社員番号|従業員番号' },
  ko: { total: '합\\s*계|총\\s*계', subtotal: '소\\s*계', statistic: '평균', person: '성명|이름', personalId: '사번' },
  de: {
    inWords: 'in worten',
    total: 'summe|gesamt(?:summe)?|(?:gesamt)?ergebnis|insgesamt',
    subtotal: 'zwischensumme|übertrag',
    statistic: 'durchschnitt|mittelwert|anzahl',
    note: 'hinweis|anmerkung|quelle|unterschrift|erstellt (?:von|am)',
    page: 'seite',
    street: 'stra(?:ß|ss)e|str\\.|allee|gasse',
    person: 'mitarbeiter(?:in)?',
    personalId: 'personal-?(?:nummer|nr\\.?)',
  },
  fr: {
    inWords: 'en (?:toutes )?lettres|à la somme de',
    total: 'total g[ée]n[ée]ral|totaux|somme',
    subtotal: 'sous-total',
    statistic: 'moyenne',
    person: 'nom|salarié',
    personalId: 'matricule',
    street: 'rue',
  },
  es: {
    inWords: '(?:en|con) letras?',
    total: 'total general|totales|suma',
    statistic: 'promedio|media',
    page: 'página',
    person: 'nombre|empleado',
  },
  pt: {
    inWords: 'por extenso',
    total: 'total geral|soma',
    statistic: 'média',
    person: 'nome|funcionário',
    personalId: 'matrícula|cpf',
  },
  it: {
    inWords: 'in lettere',
    total: 'totale(?: complessivo| generale)?',
    subtotal: 'subtotale',
    page: 'pagina',
  },
  nl: { total: '(?:eind)?totaal', subtotal: 'subtotaal', statistic: 'gemiddelde', person: 'naam' },
  pl: {
    inWords: 'słownie',
    total: 'razem|ogółem|łącznie',
    statistic: 'średnia',
    page: 'strona',
  },
  cs: {
    reference: 'ičo?|dič',
    inWords: 'slovy|slovom',
    total: 'celkem|spolu',
    subtotal: 'mezisoučet',
  },
  tr: {
    inWords: 'yazı(?:yla| ile)|yalnız',
    total: '(?:genel )?toplam',
    subtotal: 'ara toplam',
    statistic: 'ortalama',
    page: 'sayfa',
  },
  sv: { total: 'summa|totalt|i ?alt', subtotal: 'delsumma' },
  fi: { total: 'yhteensä', subtotal: 'välisumma', statistic: 'keskiarvo' },
  hu: {
    inWords: 'azaz',
    total: '(?:mind)?összesen',
  },
  ru: {
    inWords: 'прописью',
    total: 'итого|всего|разом|усього',
    statistic: 'среднее',
    page: 'страница|стр\\.',
    person: 'фио|сотрудник',
    personalId: 'табельный номер',
  },
  el: { total: 'σύνολο' },
  ar: { total: 'المجموع|الإجمالي', person: 'ال[اإ]سم(?: الكامل)?|(?:اسم )?(?:الموظف|الطالب)' },
  he: { person: 'שם(?: מלא| ה?עובד)?' },
  hi: { person: '(?:कर्मचारी का )?नाम' },
  id: {
    inWords: 'terbilang',
    total: 'jumlah',
  },
  vi: {
    inWords: 'bằng chữ',
    total: 'tổng(?: cộng)?',
  },
  th: {
    inWords: 'ตัวอักษร',
    person: 'ชื่อ(?:[ -]*(?:นาม)?สกุล|พนักงาน)?',
    total: 'รวม(?:ทั้งสิ้น|ทั้งหมด)?',
  },
};
