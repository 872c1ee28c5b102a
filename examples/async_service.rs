//! An authorisation service on Tokio. Each request is a task with a query of its own, whose rules await a database.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use grevy::{Answers, Engine, Error, Limits, Prepared};

const RULES: &str = "
may(User, Document) :- owner(Document, User).
may(User, Document) :- owner(Document, Owner), reports_to(Owner, User).

reports_to(Worker, Manager) :- manager(Worker, Manager).
reports_to(Worker, Manager) :- manager(Worker, Between), reports_to(Between, Manager).
";

#[derive(Debug)]
struct NoSuchDocument(String);

impl fmt::Display for NoSuchDocument {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "there is no document `{}`", self.0)
    }
}

impl std::error::Error for NoSuchDocument {}

/// Stands in for a database: every look-up takes a moment, and the archive never replies.
struct Database {
    owners: HashMap<&'static str, &'static str>,
    managers: Vec<(&'static str, &'static str)>,
}

impl Database {
    async fn owner(self: Arc<Self>, document: String) -> Result<&'static str, NoSuchDocument> {
        if document == "archive" {
            std::future::pending::<()>().await;
        }
        tokio::time::sleep(Duration::from_millis(2)).await;
        self.owners.get(&*document).copied().ok_or(NoSuchDocument(document))
    }

    async fn managers(self: Arc<Self>, worker: String) -> Answers<&'static str> {
        tokio::time::sleep(Duration::from_millis(2)).await;
        Answers::new(Vec::from_iter(self.managers.iter().filter(|row| row.0 == worker).map(|row| row.1)))
    }
}

struct Service {
    /// Each request takes a clone, which shares the program.
    engine: Mutex<Engine>,
    check: Prepared,
}

impl Service {
    fn new(database: Arc<Database>) -> grevy::Result<Self> {
        let (mut engine, owners) = (Engine::new(), Arc::clone(&database));
        engine.register_fallible("owner", move |document: String| Arc::clone(&owners).owner(document))?;
        engine.register("manager", move |worker: String| Arc::clone(&database).managers(worker))?;
        engine.consult_str(RULES)?;
        Ok(Self { check: engine.prepare("may(User, Document)")?, engine: Mutex::new(engine) })
    }

    /// Gives an HTTP status.
    async fn handle(self: Arc<Self>, user: &str, document: &str, patience: Duration) -> u16 {
        let engine = self.engine.lock().unwrap().clone();
        let query = engine.into_run(&self.check).bind("User", user).bind("Document", document);
        match query.limits(Limits::default().time(patience)).succeeds_async().await {
            Ok(true) => 200,
            Ok(false) => 403,
            Err(error) if error.downcast_ref::<NoSuchDocument>().is_some() => 404,
            Err(Error::TimeLimit) => 504,
            Err(_) => 500,
        }
    }
}

/// Serves some requests at once, and gives a line for each.
async fn serve() -> grevy::Result<Vec<String>> {
    let service = Arc::new(Service::new(Arc::new(Database {
        owners: HashMap::from([("plan", "ann"), ("budget", "cy")]),
        managers: vec![("ann", "bo"), ("bo", "cy")],
    }))?);
    let (long, short) = (Duration::from_secs(60), Duration::from_millis(50));
    let requests = [
        ("ann", "archive", short),
        ("ann", "plan", long),
        ("cy", "plan", long),
        ("ann", "budget", long),
        ("ann", "novel", long),
    ];
    let tasks = requests.map(|(user, document, patience)| {
        (user, document, tokio::spawn(Arc::clone(&service).handle(user, document, patience)))
    });
    let mut log = Vec::new();
    for (user, document, task) in tasks {
        log.push(format!("{user} {document} {}", task.await.map_err(Error::host)?));
    }
    Ok(log)
}

pub fn run() -> grevy::Result<Vec<String>> {
    tokio::runtime::Builder::new_current_thread().enable_time().build()?.block_on(serve())
}

#[cfg_attr(test, allow(dead_code))]
fn main() -> grevy::Result<()> {
    run().map(|log| println!("{}", log.join("\n")))
}
