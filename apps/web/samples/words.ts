export interface SampleWords {
  sheet: string;
  title: string;
  subtitle: string;
  headers: string[];
  regions: string[];
  channels: string[];
  products: [name: string, price: number][];
  total: string;
  font: string;
}

export const SAMPLE_WORDS: Record<string, SampleWords> = {
  en: {
    sheet: 'Orders',
    title: 'Sales report, first quarter',
    subtitle: 'Office furniture. Sample data, made up for trying Sheetmill.',
    headers: ['Order', 'Date', 'Region', 'Channel', 'Product', 'Units', 'Price', 'Amount'],
    regions: ['North', 'South', 'East', 'West', 'Central'],
    channels: ['Online', 'Store', 'Partner'],
    products: [
      ['Standing desk', 480],
      ['Task chair', 215],
      ['Desk lamp', 39.5],
      ['Bookshelf', 128],
      ['Whiteboard', 74.9],
      ['Filing cabinet', 156],
    ],
    total: 'Total',
    font: 'Calibri',
  },
  zh: {
    sheet: '订单明细',
    title: '第一季度销售报表',
    subtitle: '办公家具。示例数据均为虚构，仅供试用 Sheetmill。',
    headers: ['订单号', '日期', '地区', '渠道', '产品', '数量', '单价', '金额'],
    regions: ['华东', '华南', '华北', '西南', '华中'],
    channels: ['线上', '门店', '经销商'],
    products: [
      ['升降办公桌', 2680],
      ['人体工学椅', 1290],
      ['护眼台灯', 239],
      ['书架', 760],
      ['白板', 349.5],
      ['文件柜', 880],
    ],
    total: '合计',
    font: '微软雅黑',
  },
};
