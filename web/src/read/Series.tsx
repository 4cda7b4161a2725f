import { alternativeOf, captionOf, chartFontSize, drawingOf, type Outline } from '@scholar-swarm/sdk/outline'
import { Fragment } from 'react'
import type { Statement } from './Evidence.tsx'

type Series = Outline['series'][number]

function Chart({ chart }: Required<Pick<Series, 'chart'>>) {
  const { width, height, shapes } = drawingOf(chart)
  return (
    <figure className="chart">
      <figcaption dir="auto">{captionOf(chart)}</figcaption>
      <svg viewBox={`0 0 ${width} ${height}`} fontSize={chartFontSize} role="img" aria-label={alternativeOf(chart)}>
        {[...shapes.entries()].map(([at, shape]) =>
          shape.type === 'text' ? (
            <text key={at} x={shape.x} y={shape.y} textAnchor={shape.anchor}>
              {shape.text}
            </text>
          ) : (
            <rect
              key={at}
              className={`chart-${shape.type === 'bar' && shape.isNegative ? 'negative' : shape.type}`}
              x={shape.x}
              y={shape.y}
              width={shape.width}
              height={shape.height}
            />
          ),
        )}
      </svg>
    </figure>
  )
}

/** The tables and charts that code makes of a report's figures. */
export function Figures({ series, statement }: { series: Series[]; statement: Statement }) {
  return [...series.entries()].map(([at, { title, over, points, isTabled, chart }]) => (
    <Fragment key={at}>
      {!isTabled && (
        <table className="series">
          <thead>
            <tr>
              <th>{over === 'periods' ? 'Period' : 'Subject'}</th>
              <th>{title}</th>
            </tr>
          </thead>
          <tbody>
            {points.map(({ label, text, citation: { mark, claim } }) => (
              <tr key={mark}>
                <td>{label}</td>
                <td>
                  {statement(
                    `series/${at}/${mark}`,
                    [claim],
                    <>
                      <bdi>{text}</bdi>
                      <sup>{mark}</sup>
                    </>,
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {chart && <Chart chart={chart} />}
    </Fragment>
  ))
}
