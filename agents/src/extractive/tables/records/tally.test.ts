import { expect, test } from 'vitest'
import { folderOf } from '../../../../test/folder.ts'

const { research } = await folderOf({
  'orders.csv': `Order No,Order Date,Customer,Region,Quantity,Unit Price,Amount,Status
SO-1,2024-12-30,Alder,North,2,10,20,Shipped
SO-2,2025-01-14,Birch,South,10,10,100,Cancelled
SO-3,2025-02-03,Alder,North,15,4,60,Shipped
SO-4,2025-02-28,Cedar,East,20,4,80,Pending
SO-5,2025-04-05,Alder,North,1,31,31,Shipped
SO-6,2025-04-09,Birch,South,3,3,9,Shipped`,
  'tickets.csv': `id,created,status,assignee,tags,urgent
1,01/02/2025,Open,Mei,bug,Yes
2,02/01/2025,Closed,,bug;login,No
3,02/17/2025,Closed,Tom,billing,No
4,03/02/2025,Open,Mei,billing,No`,
  'expenses.csv': `Date,Vendor,Cost,Currency Code
3 Mar 2025,Inn,100,USD
2025-03-20,Inn,(30),USD
"Apr 2, 2025",Rail,50,EUR`,
  'purchase_orders.csv': 'PO Number,Metal,Line Total\nP1,Zinc,10\nP1,Tin,20\nP2,Zinc,60',
  'kpis.csv': 'Month,Turnover,Active Users\nApr 2024,10,200\nMay 2024,20,210\nJan 2025,40,220',
  'schools.csv': 'Year,School,Pupils\n2023,Hill,100\n2024,Hill,120\n2023,Vale,70\n2024,Vale,60',
  'bank.csv': 'Date,Payee,Debit,Balance\n2025-01-03,Mill,10,90\n2025-01-08,Forge,20,70',
  'staff.csv': 'Name,Role,Annual Salary\nAda,Welder,400\nBo,Senior Welder,500',
  'reviews.csv': 'id,product,rating\n1,Kettle,5\n2,Kettle,2\n3,Iron,5',
  'flights.csv': 'Flight,Origin,Destination\nF1,Paris,Oslo\nF2,Oslo,Rome\nF3,Paris,Oslo',
  'till.csv': 'Date,Type,Qty,Takings,Clerk\n2025-05-06,Refund,-3,-30,Max\n2025-06-09,Refund,-2,-20,May',
  'bookings.csv': 'Booking ID,Room Type,Floor\nB1,Suite,2\nB2,Suite,2',
  'payslips.csv': 'Worker,Month,Levy\nAva,January,84\nAva,February,84',
  'issues.csv': 'Key,Type,Stage,Story Points\nA-1,Story,To Do,3\nA-2,Fault,Done,5',
  'trading.md':
    '# Trading\n\n| | Q1 2025 | Q2 2025 | H1 2025 |\n| --- | --- | --- | --- |\n| Footfall | 12 | 14 | 26 |',
  'marks.csv': 'Student,Form,Absences\nAmy,Red,2\nBao,Red,7\nCol,Blue,3\nAverage,,4',
  'claims.csv': 'Claim,Policy,Date Filed,Damages Paid\nC1,P7,2024-03-05,40\nC2,P9,2024-04-05,60',
  'book_loans.csv': 'Date,Branch,Copies\n2025-03-05,Quay,4\n2025-03-06,Quay,2',
  'parcels.csv': `Parcel,Depot,Postage\n${Array.from({ length: 3000 }, (_, at) => `K${at},Quayside,${2 + (at % 2) * 2}`).join('\n')}
All parcels,,9000
Average,,3`,
  'cafe.csv': 'Item,Amount\nMeals,900\nFlour,350\nGross profit,550\nRent,75',
  'leads.md':
    '# Leads\n\n| Source | Spring | Autumn |\n| --- | --- | --- |\n| Search | 12 | 14 |\n| Post | 4 | 3 |\n| All sources | 16 | 17 |',
})

test.each([
  ['How many orders were placed in February 2025?', '2'],
  ['What was the total order amount in Q1 2025?', '240'],
  ['How many orders were placed before 2025?', '1'],
  ['How many tickets were created in February?', '2'],
  ['How much did we spend at the Inn in March 2025?', '70'],
  ['What was the total turnover in 2024?', '30'],
  ['What is the total amount of orders excluding cancelled ones?', '200'],
  ['How many orders are neither shipped nor pending?', '1'],
  ['How many orders came from the East or South region?', '3'],
  ['How many orders had a quantity between 10 and 20?', '3'],
  ['How many reviews have a rating of 5?', '2'],
  ['How many tickets have no assignee?', '1'],
  ["How many tickets aren't urgent?", '3'],
  ['How many flights went to Oslo?', '2'],
  ['How many units did Alder order?', '18'],
  ['What is the average amount of orders in the North?', '37'],
  ['What is the average quantity of orders that are not pending? Round to two decimal places.', '6.20'],
  ['What is the amount of order SO-3?', '60'],
  ['What is the average quantity of orders, to one decimal place?', '8.5'],
  ['What is the average postage of parcels, rounded to two decimals?', '3.00'],
  ['How many parcels are there?', '3,000'],
  ['What is the highest postage?', '4'],
  ['Who earns the most?', 'Bo'],
  ['Which region has the most orders?', 'North'],
  ['Which customer has the highest total amount?', 'Alder'],
  ['Which customer placed the largest order?', 'Birch'],
  ['Which month had the highest total amount?', 'February 2025'],
  ['What were total leads in Autumn?', '17'],
  ['How many refunds were there?', '2'],
  ['How many absences are there in total?', '12'],
  ['How many issues are in To Do?', '1'],
  ['How many story points are there?', '8'],
  ['In which quarter was footfall highest?', 'Q2 2025'],
  ['What were the max takings?', '-20'],
  ['What were the total takings in May?', '-30'],
])('%s', async (question, answer) => {
  expect((await research(question)).answer).toBe(answer)
})

test.each([
  ['the date of another event', 'How many tickets were closed in February 2025?'],
  ['a period that the table does not cover', 'How many orders were placed in 2019?'],
  ['a denial that a header happens to spell', 'How many customers have no cancelled orders?'],
  ['a verb that is a condition', 'How many orders were held?'],
  ['two currencies', 'What is the total cost of all expenses?'],
  ['a bound over two currencies', 'How many expenses have a cost over 40?'],
  ['a sum of prices', 'What is the total unit price of orders?'],
  ['a sum of balances', 'What is the total balance?'],
  ['a sum of monthly levels', 'How many active users were there in 2024?'],
  ['a sum of yearly levels', 'What is the total number of pupils at Hill?'],
  ['the average line, for the average order', 'What is the average purchase order total?'],
  ['a value that other cells list too', 'How many tickets have the tag bug?'],
  ['a role that a longer one includes', 'How many welders are there?'],
  ['reviews, for what they are of', 'How many kettles are there?'],
  ['the rows of a summary, for what it sums up', 'How many leads came from Search?'],
  ['a destination, for an origin', 'How many flights came from Rome?'],
  ["a year's pay, for a month's", "What is Ada's monthly salary?"],
  ['another field of the record', 'What is the value of the tax on order SO-3?'],
  ['bookings, for the rooms booked', 'How many suites are there?'],
  ['a sum of labels', 'How many floors are there?'],
  ['one of several equal payments', 'What was the levy for Ava?'],
  ['one month, for all up to it', 'What was the total levy as of February?'],
  ['lines, for the orders that they make up', 'How many purchase orders are there?'],
  ['a verb that is spelled as a table is', 'How many tickets did Mei file?'],
  ['all rows, for a name that looks like a small word', 'How many issues are in A?'],
  ['quarters and halves together', 'What was the average footfall?'],
  ['the date of filing, for that of paying', 'What were the total damages paid in March 2024?'],
  ['what a ledger only mentions', 'How many policies are there?'],
  ["a month's figure, for one of its days", 'What was the turnover on 15 May 2024?'],
  ["today's status, for that of another time", 'How many tickets were open in March 2025?'],
  ['the rows of a title, for its first word', 'How many books are there?'],
  ['the lines of a statement', 'What is the total amount in the cafe?'],
  ['one of two that tie', 'Which month had the most orders?'],
])('gives no answer from %s', async (_, question) => {
  expect((await research(question)).answer).toBeUndefined()
})
