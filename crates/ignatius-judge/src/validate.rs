//! The judge's own limits, which are narrower than what can be solved.

use ignatius::{Message, message};
use ignatius_maps::internal::within;

use crate::{Maze, Problem};

impl Problem {
    /// The number of cases in an input that the judge could use, or else its first breach.
    pub fn validate(&self, input: &[u8]) -> Result<usize, Message> {
        let is_plain = |byte: &u8| byte.is_ascii_graphic() || b" \t\r\n".contains(byte);
        // Only what precedes the first odd byte is read, so that an earlier breach comes first.
        let odd = input.iter().position(|byte| !is_plain(byte));
        let plain = &input[..odd.unwrap_or(input.len())];
        let lines: Vec<&[u8]> = plain.split(|&byte| byte == b'\n').collect();
        let odd_byte = odd.map(|at| {
            let byte = format!("{:#04x}", input[at]);
            on_line(lines.len(), message!("byte {byte} is not plain ASCII, which scanf needs; save the file as ASCII, with no byte order mark", byte))
        });
        let (mut cases, mut count) = (self.cases(plain), 0_usize);
        loop {
            let maze = match cases.read() {
                Ok(Some(maze)) => maze.clone(),
                Ok(None) => break,
                Err(error) => {
                    let cut_short = odd_byte.filter(|_| cases.line() + 1 >= lines.len());
                    return Err(cut_short.unwrap_or_else(|| error.message()));
                }
            };
            count += 1;
            let split_rows = cases
                .has_split_rows()
                .then(|| "a row has spaces in it, where scanf(\"%s\") would stop".into());
            if let Some(breach) = self.breach(&maze).or(split_rows) {
                return Err(within(
                    message!(
                        "case {number}, which ends on line {line}",
                        number = count,
                        line = cases.line()
                    ),
                    breach,
                ));
            }
        }
        match odd_byte {
            Some(breach) => Err(breach),
            None if count == 0 => Err(on_line(1, "there are no cases".into())),
            None if !self.closing().is_empty() && !cases.is_closed() => {
                Err(on_line(cases.line(), "the input must end with `0 0`".into()))
            }
            None => Ok(count),
        }
    }

    pub(crate) fn breach(&self, maze: &Maze) -> Option<Message> {
        if self.sides.contains(&maze.rows) && self.sides.contains(&maze.cols) {
            return (self.breach)(maze).map(Message::from);
        }
        let (least, most, &Maze { rows, cols, .. }) =
            (*self.sides.start(), *self.sides.end(), maze);
        Some(message!(
            "the maze is {rows} x {cols}, but N and M must be from {least} to {most}",
            rows,
            cols,
            least,
            most
        ))
    }
}

fn on_line(line: usize, breach: Message) -> Message {
    within(message!("line {line}", line), breach)
}
